//! Notices that settings have changed, without reading their lists and texts.
//!
//! Comparing every script of a crowd in full would be a third of its tick. But a write through a setting marks that, and a list or
//! a text that is replaced as a whole has another address.

use fyrox::core::variable::InheritableVariable;
use std::any::{Any, TypeId};

/// Settings that can be told from an earlier copy at a glance.
pub trait Watched {
    /// False if it may differ from `before`. What is not compared has its address mixed into `addresses`.
    fn seems_as(&self, before: &Self, addresses: &mut usize) -> bool;

    /// The address of any list or text in it, which tells whether it has been replaced as a whole.
    fn address(&self) -> Option<usize>;
}

#[inline]
fn mix(addresses: &mut usize, address: usize, length: usize) -> bool {
    *addresses = addresses.rotate_left(5) ^ address.wrapping_add(length).wrapping_mul(0x9e37_79b9);
    true
}

impl<T> Watched for Vec<T> {
    fn seems_as(&self, _: &Self, addresses: &mut usize) -> bool {
        mix(addresses, self.as_ptr().addr(), self.len())
    }

    fn address(&self) -> Option<usize> {
        (!self.is_empty()).then(|| self.as_ptr().addr())
    }
}

impl Watched for String {
    #[inline]
    fn seems_as(&self, _: &Self, addresses: &mut usize) -> bool {
        mix(addresses, self.as_ptr().addr(), self.len())
    }

    #[inline]
    fn address(&self) -> Option<usize> {
        (!self.is_empty()).then(|| self.as_ptr().addr())
    }
}

/// One setting, as it is and as it was. A call on a reference to it finds [`ByMark`] if it can, and else [`ByValue`].
pub struct Versions<'a, T>(pub &'a InheritableVariable<T>, pub &'a InheritableVariable<T>);

#[allow(missing_docs)]
pub trait ByMark {
    fn any_address(&self) -> Option<usize>;
    fn seems_same(&self, addresses: &mut usize) -> bool;
}

#[allow(missing_docs)]
pub trait ByValue {
    fn any_address(&self) -> Option<usize> {
        None
    }

    fn seems_same(&self, addresses: &mut usize) -> bool;
}

impl<T: Watched + Clone> ByMark for Versions<'_, T> {
    #[inline]
    fn any_address(&self) -> Option<usize> {
        self.0.address()
    }

    #[inline]
    fn seems_same(&self, addresses: &mut usize) -> bool {
        let is_unreplaced = match self.0.address() {
            Some(address) => mix(addresses, address, 0),
            None => self.0.seems_as(self.1, addresses),
        };
        !self.0.try_sync_model(drop) & is_unreplaced
    }
}

impl<T: PartialEq> ByValue for &Versions<'_, T> {
    fn seems_same(&self, _: &mut usize) -> bool {
        **self.0 == **self.1
    }
}

/// [`Watched::seems_as`] for two of any type.
pub(crate) type Glance = fn(&dyn Any, &dyn Any, &mut usize) -> bool;

/// A type that `settings!` has declared.
pub struct WatchedType(fn() -> TypeId, Glance);

inventory::collect!(WatchedType);

impl WatchedType {
    #[allow(missing_docs)]
    pub const fn of<T: Watched + Any>() -> Self {
        Self(TypeId::of::<T>, |now, before, addresses| {
            now.downcast_ref::<T>()
                .zip(before.downcast_ref())
                .is_some_and(|(now, before)| now.seems_as(before, addresses))
        })
    }

    pub(crate) fn glance_at<T: Any>() -> Option<Glance> {
        inventory::iter::<Self>().find(|own| own.0() == TypeId::of::<T>()).map(|own| own.1)
    }
}
