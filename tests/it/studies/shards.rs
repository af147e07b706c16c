//! `--shard` and `hexfray merge`.

use std::path::Path;

use super::{DUEL, MISSION, list, total};
use crate::support::{assert_refused, json, output, write};

/// Runs one shard into a file, and gives its path.
fn shard(folder: &Path, study: &str, share: &str) -> String {
    let name = format!("{}.json", std::fs::read_dir(folder).unwrap().count());
    write(folder, &name, output(&format!("{study} --shard {share}")))
}

#[test]
fn shards_in_any_order_merge_to_exactly_the_unsplit_result() {
    let folder = tempfile::tempdir().unwrap();
    for study in [
        format!("sim {MISSION} -n 101 --seed 4 --swap --metric 'Health(Everyone)'"),
        format!("sim {DUEL} -n 2"),
        format!(
            "sweep {DUEL} -n 20 --vary species.first.skills.melee=1..3 --vary 'species.first.weapon=*' --side Blue"
        ),
    ] {
        let shards = ["3/3", "1/3", "2/3"].map(|share| shard(folder.path(), &study, share)).join(" ");
        for format in ["text", "json", "csv"] {
            assert_eq!(
                output(&format!("merge {shards} --format {format}")),
                output(&format!("{study} --format {format}"))
            );
        }
    }
}

#[test]
fn a_missing_a_repeated_or_a_foreign_shard_is_refused() {
    let (folder, study) = (tempfile::tempdir().unwrap(), format!("sim {DUEL} -n 10"));
    let first = shard(folder.path(), &study, "1/2");
    assert_refused(&format!("merge {first}"), &["shard 2/2 is missing"]);
    assert_refused(&format!("merge {first} {first}"), &["shard 1 is repeated"]);
    for (other, share, words) in [
        (format!("{study} --seed 2"), "2/2", "seed"),
        (format!("{study}0"), "2/2", "number of battles"),
        (study.clone(), "2/3", "number of shards"),
        (format!("{study} --set species.first.speed=1"), "2/2", "scenario"),
        (format!("{study} --swap"), "2/2", "question"),
        (format!("sweep {DUEL} -n 10 --vary species.first.speed=1"), "2/2", "question"),
    ] {
        assert_refused(&format!("merge {first} {}", shard(folder.path(), &other, share)), &["foreign", words]);
    }
}

#[test]
fn a_cut_an_edited_or_a_newer_shard_is_refused() {
    let (folder, whole) = (tempfile::tempdir().unwrap(), output(&format!("sim {DUEL} -n 10 --shard 1/1")));
    for (text, words) in [
        (whole[..whole.len() / 2].to_owned(), "not the whole"),
        (output(&format!("sim {DUEL} -n 10 --format json")), "not a shard"),
        (whole.replace("\"draws\":0", "\"draws\":1"), "damaged"),
        (whole.replace("\"format\":1", "\"format\":2"), "newer hexfray"),
    ] {
        assert_refused(&format!("merge {}", write(folder.path(), "shard.json", text)), &["shard.json", words]);
    }
}

/// These files were written by release 0.1.0, and must never be written again.
#[test]
fn shards_of_format_1_still_merge() {
    let merge =
        |study| json(&format!("merge tests/fixtures/shards/{study}-1-a.json tests/fixtures/shards/{study}-1-b.json"));
    let (batch, sweep) = (merge("sim"), merge("sweep"));
    assert!(batch["version"] == "0.1.0" && batch["battles"] == 40 && total(&batch["sides"], "wins") == 40.0);
    assert!(batch["setups"][1]["name"] == "near" && batch["swap"][0]["side"] == "@Keep" && batch["metric"].is_object());
    assert!(list(&sweep["cells"]).len() == 4 && list(&sweep["cells"]).iter().all(|cell| cell["battles"] == 20));
}
