//! The Finder does not pass files as arguments. It tells the application's delegate of them.

use objc2::runtime::{AnyObject, Imp, Sel};
use objc2::{class, msg_send, sel};
use objc2_foundation::{NSArray, NSDictionary, NSURL, NSUserDefaults, ns_string};
use std::path::PathBuf;
use std::sync::OnceLock;

type Listener = Box<dyn Fn(PathBuf) + Send + Sync>;
type OpenUrls = extern "C-unwind" fn(&AnyObject, Sel, &AnyObject, &NSArray<NSURL>);

static LISTENER: OnceLock<Listener> = OnceLock::new();

extern "C-unwind" fn open_urls(_: &AnyObject, _: Sel, _: &AnyObject, urls: &NSArray<NSURL>) {
    let path = urls.lastObject().and_then(|url| url.path());
    if let Some((listener, path)) = LISTENER.get().zip(path) {
        listener(path.to_string().into());
    }
}

/// Call this on the main thread, after making the event loop and before running it. The delegate
/// is winit's, which lacks the method, so its class is given one.
pub(super) fn listen(listener: Listener) {
    drop(LISTENER.set(listener));
    // Or else `teem acorn` would also be asked to open a file of that name.
    let no: &AnyObject = ns_string!("NO");
    let defaults = NSDictionary::from_slices(&[ns_string!("NSTreatUnknownArgumentsAsOpen")], &[no]);
    // SAFETY: the defaults are strings, and the method has the signature that its encoding states.
    unsafe {
        NSUserDefaults::standardUserDefaults().registerDefaults(&defaults);
        let application: *mut AnyObject = msg_send![class!(NSApplication), sharedApplication];
        let delegate: *mut AnyObject = msg_send![application, delegate];
        let Some(delegate) = delegate.as_ref() else { return };
        let class = std::ptr::from_ref(delegate.class()).cast_mut();
        let method = std::mem::transmute::<OpenUrls, Imp>(open_urls);
        objc2::ffi::class_addMethod(class, sel!(application:openURLs:), method, c"v@:@@".as_ptr());
    }
}
