//! Names this build by a checksum of its sources. Two checkouts can have one version number and fight differently.

use std::{fs, io};

use walkdir::WalkDir;

fn main() -> io::Result<()> {
    let mut checksum = crc32fast::Hasher::new();
    for folder in ["../../src", "src"] {
        println!("cargo::rerun-if-changed={folder}");
        for entry in WalkDir::new(folder).sort_by_file_name() {
            let path = entry?.into_path();
            if path.extension().is_some_and(|extension| extension == "rs" || extension == "ron") {
                // A checkout may have either kind of line end.
                checksum.update(fs::read_to_string(path)?.replace('\r', "").as_bytes());
            }
        }
    }
    println!("cargo::rustc-env=SOURCE_CHECKSUM={:08x}", checksum.finalize());
    Ok(())
}
