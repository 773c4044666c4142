//! Lets threads share settings, which the engine does not.

use fyrox::core::parking_lot::Mutex;
use std::{fmt, ops::Deref, sync::Arc};
use thread_local::ThreadLocal;

/// A value that never changes, which any snapshot and any thread can have.
///
/// Each of a script's settings keeps its flags in a `Cell`, so an `Arc` of it could not leave its thread. Here each thread
/// reads a copy of its own, which is made when it first looks.
pub struct Shared<T: Send>(Arc<Copies<T>>);

struct Copies<T: Send> {
    of_threads: ThreadLocal<T>,
    original: Mutex<T>,
}

impl<T: Send> From<T> for Shared<T> {
    fn from(value: T) -> Self {
        Self(Arc::new(Copies { of_threads: ThreadLocal::new(), original: Mutex::new(value) }))
    }
}

impl<T: Clone + Send> Deref for Shared<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        self.0.of_threads.get_or(|| self.0.original.lock().clone())
    }
}

impl<T: Send> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T: Default + Send> Default for Shared<T> {
    fn default() -> Self {
        T::default().into()
    }
}

impl<T: Clone + Send + PartialEq> PartialEq for Shared<T> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || **self == **other
    }
}

impl<T: Clone + Send + fmt::Debug> fmt::Debug for Shared<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        (**self).fmt(formatter)
    }
}
