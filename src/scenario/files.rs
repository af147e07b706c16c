//! Which files a scenario is made of, for watching them.

use std::path::{Path, PathBuf};

use super::{Blueprint, import};
use crate::document::{Node, Value};

impl Blueprint {
    /// The file, and each one that it includes or takes a map from, as far as they can be read.
    pub(crate) fn files(path: &Path) -> Vec<PathBuf> {
        fn named(node: &Node, is_file: bool, names: &mut Vec<String>) {
            match &node.value {
                Value::Text(name) if is_file && !name.starts_with('@') => names.push(name.replace('\\', "/")),
                Value::List(items) => items.iter().for_each(|item| named(item, is_file, names)),
                Value::Tuple(tag, items) => {
                    items.iter().for_each(|item| named(item, tag.as_deref() == Some("Tiled"), names))
                }
                _ => node
                    .entries()
                    .iter()
                    .for_each(|entry| named(&entry.node, ["include", "file"].contains(&&*entry.key), names)),
            }
        }
        let (mut files, mut read) = (vec![path.to_owned()], 0);
        while let Some(file) = files.get(read).cloned() {
            let mut names = Vec::new();
            import::read_file(&file).iter().for_each(|tree| named(tree, false, &mut names));
            for path in names.iter().map(|name| file.with_file_name(name)) {
                let is_known = |known: &PathBuf| {
                    *known == path
                        || known.canonicalize().is_ok_and(|known| path.canonicalize().is_ok_and(|new| new == known))
                };
                if !files.iter().any(is_known) {
                    files.push(path);
                }
            }
            read += 1;
        }
        files
    }
}
