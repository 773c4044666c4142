//! What an action holds of its move's assets, and how that is found again after a load.

use serde::{Deserialize, Deserializer, Serialize, de::Error};
use std::{any::Any, cell::RefCell, ops::Deref, sync::Arc};

/// All that one move has made into [`Asset`]s, in order.
pub(crate) type SharedAssets = Arc<[Arc<dyn Any + Send + Sync>]>;

thread_local! {
    /// Those of the move whose state is being read. Serde has no way to pass them to a field.
    static IN_REACH: RefCell<SharedAssets> = RefCell::default();
}

/// One of a move's assets, which an action or a state can keep. [`Loader::share`](crate::Loader::share) makes it. A save
/// holds only its place among those of its type.
#[derive(Debug, Serialize)]
#[serde(bound = "")]
pub struct Asset<T> {
    index: usize,
    #[serde(skip)]
    value: Arc<T>,
}

impl<T: Send + Sync + 'static> Asset<T> {
    pub(super) fn add(value: T, shared: &mut Vec<Arc<dyn Any + Send + Sync>>) -> Self {
        let (index, value) = (shared.iter().filter(|other| other.is::<T>()).count(), Arc::new(value));
        shared.push(value.clone());
        Self { index, value }
    }

    /// How many of its type its move had shared before it.
    pub fn index(&self) -> usize {
        self.index
    }
}

/// Reads something that may have some of these assets in it.
pub(super) fn with_assets<T>(assets: &SharedAssets, read: impl FnOnce() -> T) -> T {
    let before = IN_REACH.replace(assets.clone());
    let result = read();
    IN_REACH.set(before);
    result
}

impl<'de, T: Send + Sync + 'static> Deserialize<'de> for Asset<T> {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        struct SavedAsset {
            index: usize,
        }
        let SavedAsset { index } = SavedAsset::deserialize(source)?;
        let value = IN_REACH.with_borrow(|all| all.iter().filter_map(|own| own.clone().downcast().ok()).nth(index));
        value
            .map(|value| Self { index, value })
            .ok_or_else(|| D::Error::custom("a clip or another asset that it uses is gone"))
    }
}

impl<T> Clone for Asset<T> {
    fn clone(&self) -> Self {
        Self { index: self.index, value: self.value.clone() }
    }
}

impl<T> Deref for Asset<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}
