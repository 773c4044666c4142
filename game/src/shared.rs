//! Values that threads share.

use fyrox::core::parking_lot::Mutex;
use std::{
    fmt,
    ops::{Deref, DerefMut},
    sync::Arc,
    thread::{self, ThreadId},
};
use thread_local::ThreadLocal;

/// A value that never changes, which any snapshot and any thread can have.
///
/// Each of a script's settings keeps its flags in a `Cell`, so an `Arc` of it could not leave its thread. Here each thread
/// reads a copy of its own, which is made when it first looks.
pub struct Shared<T: Send> {
    /// The thread that made it, which nearly all reads are from.
    maker: ThreadId,
    copies: Arc<Copies<T>>,
}

struct Copies<T: Send> {
    /// The maker's.
    own: T,
    others: Box<(Mutex<T>, ThreadLocal<T>)>,
}

// SAFETY: `own` is only ever lent to one thread, and all else is `Sync`.
unsafe impl<T: Send> Sync for Copies<T> {}

thread_local!(static THREAD: ThreadId = thread::current().id());

impl<T: Clone + Send> From<T> for Shared<T> {
    fn from(value: T) -> Self {
        let others = Box::new((Mutex::new(value.clone()), ThreadLocal::new()));
        Self { maker: THREAD.with(|id| *id), copies: Arc::new(Copies { own: value, others }) }
    }
}

impl<T: Clone + Send> Deref for Shared<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        let Copies { own, others } = &*self.copies;
        if THREAD.with(|id| *id == self.maker) { own } else { others.1.get_or(|| others.0.lock().clone()) }
    }
}

impl<T: Send> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self { maker: self.maker, copies: self.copies.clone() }
    }
}

impl<T: Clone + Default + Send> Default for Shared<T> {
    fn default() -> Self {
        T::default().into()
    }
}

impl<T: Clone + Send + PartialEq> PartialEq for Shared<T> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.copies, &other.copies) || **self == **other
    }
}

impl<T: Clone + Send + fmt::Debug> fmt::Debug for Shared<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        (**self).fmt(formatter)
    }
}

/// A value that other threads can be given as it is now. Changing it while one still has it changes a copy.
#[derive(Clone, Debug, Default)]
pub(crate) struct CopyOnWrite<T>(pub Arc<T>);

impl<T> Deref for CopyOnWrite<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T: Clone> DerefMut for CopyOnWrite<T> {
    fn deref_mut(&mut self) -> &mut T {
        Arc::make_mut(&mut self.0)
    }
}
