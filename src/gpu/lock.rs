//! The lock through which threads share a device. The queue is always used under it. OpenGL has one
//! context for everything, and wgpu panics in a thread that waits seconds for that, as it would
//! behind a slow compile. So on OpenGL, making, filling, reading or freeing any object takes the
//! lock too.

use super::Gpu;
use parking_lot::{ReentrantMutex, ReentrantMutexGuard};
use std::ops::{Deref, DerefMut};
use std::sync::Arc;

/// No other lock may be taken while this one is held, because freeing an object under another lock
/// takes this one.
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

/// A reference to the device or its queue. On OpenGL it holds the lock for as long as it lives.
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

/// Wraps a value that may own a driver's object, so that on OpenGL it is dropped under the lock.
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
    /// Does `work` on the queue under the lock, on every backend. Without it, wgpu fails to
    /// configure a surface that another thread is using, and panics if a wait times out just as
    /// another thread polls.
    pub(crate) fn exclusively<T>(&self, work: impl FnOnce() -> T) -> T {
        let guard = self.shared.lock.lock.lock();
        let outcome = work();
        ReentrantMutexGuard::unlock_fair(guard);
        outcome
    }

    /// Does `work` under the lock on OpenGL. It is for calls that reach the driver without going
    /// through [`Self::device`] or [`Self::queue`].
    pub(crate) fn with_gl_lock<T>(&self, work: impl FnOnce() -> T) -> T {
        let _context = self.shared.lock.take_context();
        work()
    }

    pub(crate) fn locked_drop<T>(&self, value: T) -> LockedDrop<T> {
        LockedDrop { value: Some(value), lock: self.shared.lock.clone() }
    }
}
