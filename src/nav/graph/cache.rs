//! Room in a graph for what the parts above it work out.

use std::any::Any;
use std::fmt;
use std::panic::RefUnwindSafe;
use std::sync::{Arc, OnceLock};

/// Holds one value, whose type only its user knows. Clones of a graph share it.
#[derive(Clone, Default)]
pub(crate) struct Cache(Arc<OnceLock<Box<dyn Shareable>>>);

/// What a graph can hold and still be shared between threads, and used after a panic.
pub(crate) trait Shareable: Any + Send + Sync + RefUnwindSafe + std::panic::UnwindSafe {}

impl<T: Any + Send + Sync + RefUnwindSafe + std::panic::UnwindSafe> Shareable for T {}

impl Cache {
    pub fn holding(value: impl Shareable) -> Self {
        Self(Arc::new(OnceLock::from(Box::new(value) as Box<dyn Shareable>)))
    }

    #[inline]
    pub fn get<T: Shareable>(&self) -> Option<&T> {
        (&**self.0.get()? as &dyn Any).downcast_ref()
    }

    #[inline]
    pub fn get_or_init<T: Shareable>(&self, init: impl FnOnce() -> T) -> &T {
        self.0.get_or_init(|| Box::new(init()));
        self.get().expect("a cache is used for one type")
    }
}

impl fmt::Debug for Cache {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("Cache")
    }
}
