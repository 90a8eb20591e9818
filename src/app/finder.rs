//! The Finder does not pass files as arguments. It tells the application's delegate of them.
//! The menu's Quit asks that delegate too, and otherwise ends the process without asking the user.

use super::user_event::UserEvent;
use objc2::runtime::{AnyObject, Imp, Sel};
use objc2::{class, msg_send, sel};
use objc2_foundation::{NSArray, NSDictionary, NSURL, NSUserDefaults, ns_string};
use std::sync::OnceLock;

type Listener = Box<dyn Fn(UserEvent) + Send + Sync>;
type ShouldTerminate = extern "C-unwind" fn(&AnyObject, Sel, &AnyObject) -> usize;
type OpenUrls = extern "C-unwind" fn(&AnyObject, Sel, &AnyObject, &NSArray<NSURL>);

static LISTENER: OnceLock<Listener> = OnceLock::new();

extern "C-unwind" fn open_urls(_: &AnyObject, _: Sel, _: &AnyObject, urls: &NSArray<NSURL>) {
    let path = urls.lastObject().and_then(|url| url.path());
    if let Some((listener, path)) = LISTENER.get().zip(path) {
        listener(UserEvent::Open(path.to_string().into()));
    }
}

/// Declines, because the window closes by itself once nothing would be lost.
extern "C-unwind" fn should_terminate(_: &AnyObject, _: Sel, _: &AnyObject) -> usize {
    const NS_TERMINATE_CANCEL: usize = 0;
    if let Some(listener) = LISTENER.get() {
        listener(UserEvent::AskToQuit);
    }
    NS_TERMINATE_CANCEL
}

/// Call this on the main thread, after making the event loop and before running it. The delegate
/// is winit's, which lacks these methods, so they are added to its class.
pub(super) fn listen(listener: Listener) {
    LISTENER.get_or_init(|| listener);
    // Without this, `teem acorn` would also be asked to open a file called `acorn`.
    let no: &AnyObject = ns_string!("NO");
    let defaults = NSDictionary::from_slices(&[ns_string!("NSTreatUnknownArgumentsAsOpen")], &[no]);
    // SAFETY: the defaults are strings, and each method has the signature that its encoding states.
    unsafe {
        NSUserDefaults::standardUserDefaults().registerDefaults(&defaults);
        let application: *mut AnyObject = msg_send![class!(NSApplication), sharedApplication];
        let delegate: *mut AnyObject = msg_send![application, delegate];
        let Some(delegate) = delegate.as_ref() else { return };
        let class = std::ptr::from_ref(delegate.class()).cast_mut();
        let method = std::mem::transmute::<OpenUrls, Imp>(open_urls);
        objc2::ffi::class_addMethod(class, sel!(application:openURLs:), method, c"v@:@@".as_ptr());
        let method = std::mem::transmute::<ShouldTerminate, Imp>(should_terminate);
        objc2::ffi::class_addMethod(
            class,
            sel!(applicationShouldTerminate:),
            method,
            c"Q@:@".as_ptr(),
        );
    }
}
