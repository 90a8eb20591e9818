//! How threads share a device. They always take turns with its queue. OpenGL has one context for
//! everything, and wgpu panics in a thread that waits seconds for it, as behind a slow compile.
//! So there, whatever makes, fills, reads or frees an object first waits for its turn too.

use super::Gpu;
use parking_lot::{ReentrantMutex, ReentrantMutexGuard};
use std::ops::{Deref, DerefMut};
use std::sync::Arc;

/// No other lock may be taken during a turn, since any object may be freed under that lock.
#[derive(Clone)]
pub(super) struct DeviceLock {
    lock: Arc<ReentrantMutex<()>>,
    has_one_context: bool,
}

impl DeviceLock {
    pub fn new(backend: wgpu::Backend) -> Self {
        Self { lock: Arc::default(), has_one_context: backend == wgpu::Backend::Gl }
    }

    pub fn with<'a, T>(&'a self, value: &'a T) -> DeviceGuard<'a, T> {
        DeviceGuard { value, _context: self.take_context() }
    }

    fn take_context(&self) -> Option<ReentrantMutexGuard<'_, ()>> {
        self.has_one_context.then(|| self.lock.lock())
    }
}

/// The device or its queue, for the length of a call.
pub(crate) struct DeviceGuard<'a, T> {
    value: &'a T,
    _context: Option<ReentrantMutexGuard<'a, ()>>,
}

impl<T> Deref for DeviceGuard<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.value
    }
}

/// Something that may be the last to hold one of the driver's objects.
#[derive(Clone)]
pub(crate) struct LockedDrop<T> {
    value: Option<T>,
    lock: DeviceLock,
}

impl<T> Deref for LockedDrop<T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.value.as_ref().expect("only dropping takes it")
    }
}

impl<T> DerefMut for LockedDrop<T> {
    fn deref_mut(&mut self) -> &mut T {
        self.value.as_mut().expect("only dropping takes it")
    }
}

impl<T> Drop for LockedDrop<T> {
    fn drop(&mut self) {
        let _context = self.lock.take_context();
        self.value = None;
    }
}

impl Gpu {
    /// For work on the queue. wgpu makes threads take turns while it presents, fails to configure a
    /// surface if they do not, and panics if a wait times out just as another thread polls.
    pub(crate) fn exclusively<T>(&self, work: impl FnOnce() -> T) -> T {
        let guard = self.shared.lock.lock.lock();
        let outcome = work();
        ReentrantMutexGuard::unlock_fair(guard);
        outcome
    }

    /// For work that reaches the driver through neither [`Self::device`] nor [`Self::queue`].
    pub(crate) fn with_gl_lock<T>(&self, work: impl FnOnce() -> T) -> T {
        let _context = self.shared.lock.take_context();
        work()
    }

    pub(crate) fn locked_drop<T>(&self, value: T) -> LockedDrop<T> {
        LockedDrop { value: Some(value), lock: self.shared.lock.clone() }
    }
}
