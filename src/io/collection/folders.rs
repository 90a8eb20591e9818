//! Finds the folders of Golly's collection.

use directories::{BaseDirs, ProjectDirs};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

/// This is said wherever something is missing for want of the collection.
pub(crate) const ADVICE: &str = "Install Golly, or put its Patterns, Rules and Help folders in a \
    folder named golly beside Teem, or name Golly's folder in TEEM_COLLECTION";

/// Returns one of Golly's folders, such as `Patterns`, `Rules` or `Help/Lexicon`.
pub(crate) fn golly_folder(name: &str) -> Option<PathBuf> {
    static ROOTS: LazyLock<Vec<PathBuf>> = LazyLock::new(roots);
    ROOTS.iter().map(|root| root.join(name)).find(|folder| folder.is_dir())
}

/// Lists the folders that may hold the collection, the preferred one first.
fn roots() -> Vec<PathBuf> {
    if let Some(named) = std::env::var_os("TEEM_COLLECTION").filter(|named| !named.is_empty()) {
        return vec![named.into()];
    }
    // The program may be started through a link, and on macOS it lies inside a bundle.
    let program = std::env::current_exe().and_then(std::fs::canonicalize).ok();
    let beside = program.as_deref().and_then(Path::parent);
    let own = beside.into_iter().flat_map(|it| [it.join("golly"), it.join("../Resources/golly")]);
    let fetched = ProjectDirs::from("", "", "teem").map(|it| it.data_local_dir().join("golly"));
    own.chain(fetched).chain(program_folders().iter().flat_map(|it| gollys_in(it))).collect()
}

/// Lists the folders in which people install or unpack programs.
fn program_folders() -> Vec<PathBuf> {
    let in_home = |names: &[&str]| {
        let home = std::env::home_dir();
        Vec::from_iter(names.iter().filter_map(|name| Some(home.as_ref()?.join(name))))
    };
    if cfg!(windows) {
        let variables = ["ProgramFiles", "ProgramFiles(x86)"].map(std::env::var_os);
        let shared = variables.into_iter().flatten().map(PathBuf::from);
        shared.chain(in_home(&["AppData\\Local\\Programs", "", "Desktop", "Downloads"])).collect()
    } else if cfg!(target_os = "macos") {
        // Looking in Desktop or Downloads would make macOS ask the user for permission.
        [vec!["/Applications".into()], in_home(&["Applications"])].concat()
    } else {
        ["/usr/share", "/usr/local/share", "/opt"].map(PathBuf::from).into()
    }
}

/// Lists the folders such as `Golly` and `golly-4.3-win-64bit` in `parent`, the newest version first.
pub(super) fn gollys_in(parent: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(parent).into_iter().flatten().flatten();
    let mut found = Vec::from_iter(entries.filter_map(|entry| {
        let name = entry.file_name().to_string_lossy().to_lowercase();
        let numbers = name.strip_prefix("golly")?.split(|letter: char| !letter.is_ascii_digit());
        let version = Vec::from_iter(numbers.filter_map(|number| number.parse::<u32>().ok()));
        Some((version, entry.path()))
    }));
    found.sort();
    found.into_iter().rev().map(|(_, path)| path).collect()
}

/// Returns the folder in which Golly installs the rules that its user adds.
pub(crate) fn golly_user_rules() -> Option<PathBuf> {
    let user = BaseDirs::new()?;
    let own = if cfg!(target_os = "linux") {
        user.home_dir().join(".golly")
    } else {
        user.data_dir().join("Golly")
    };
    Some(own.join("Rules")).filter(|folder| folder.is_dir())
}
