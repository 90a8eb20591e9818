//! Where Golly keeps its files, if it is installed in one of its usual places.

use std::path::{Path, PathBuf};

/// Returns one of Golly's folders. `name` is `Patterns` or `Rules`.
pub(crate) fn golly_folder(name: &str) -> Option<PathBuf> {
    let places = [
        "/usr/share/golly",
        "/usr/local/share/golly",
        "/Applications/Golly",
        "C:\\Program Files\\Golly",
    ];
    places.into_iter().map(|place| Path::new(place).join(name)).find(|folder| folder.is_dir())
}

/// Returns the folder in which Golly installs the rules that its user adds.
pub(super) fn golly_user_rules() -> Option<PathBuf> {
    let user = directories::BaseDirs::new()?;
    let own = if cfg!(target_os = "linux") {
        user.home_dir().join(".golly")
    } else {
        user.data_dir().join("Golly")
    };
    Some(own.join("Rules")).filter(|folder| folder.is_dir())
}
