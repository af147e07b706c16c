use super::*;

fn parse(text: &str) -> Result<Node, Faults> {
    Node::parse(&Source::new("test.ron", text))
}

fn set(text: &str, setting: &str) -> Result<String, Faults> {
    let (mut node, report) = (parse(text)?, Report::default());
    Override::parse(&Source::new("--set", setting))?.apply(&mut node, |_, _| None, &report);
    report.finish(Some(node.to_string()))
}

#[track_caller]
fn assert_says<T: std::fmt::Debug>(result: Result<T, Faults>, words: &[&str]) {
    let message = result.unwrap_err().to_string();
    assert!(words.iter().all(|word| message.contains(word)), "{message}");
}

#[test]
fn written_text_parses_back_to_itself() {
    let text = r#"Top(a: [1, -2.5, true], b: {"x \"y\"": Range(1, 2)}, c: (3, 4), d: Word, e: none, f: ())"#;
    assert_eq!(parse(text).unwrap().to_string(), text);
    let long = format!("[{}]", [text; 5].join(", "));
    assert_eq!(parse(&format!("{:#}", parse(&long).unwrap())).unwrap().to_string(), long);
}

#[test]
fn a_repeated_key_is_refused_at_its_second_place() {
    assert_says(parse("{\"a\": 1,\n\"a\": 2}"), &["`a` is given twice", "test.ron:2:1"]);
    assert_says(parse("(a: 1, a: 2)"), &["`a` is given twice"]);
}

#[test]
fn nesting_of_any_kind_stops_at_the_limit() {
    for opening in ["[", "(", "Not(", "(a: ", "{1: ", "Some(", "A(]", "A(\")\", ", "A(/* ) */"] {
        assert_says(parse(&opening.repeat(100_000)), &["nested too deeply", "64"]);
    }
    let nested = |depth| format!("{}\"{}\"{}", "Not(".repeat(depth), "(".repeat(100), ")".repeat(depth));
    assert_eq!([64, 65].map(|depth| parse(&nested(depth)).is_ok()), [true, false]);
}

#[test]
fn common_slips_are_named() {
    assert_says(parse("(name: “wolf”)"), &["smart quotes"]);
    assert_says(parse("(bonus: 1,5, b: 2)"), &["decimal comma"]);
    assert_says(parse("(a: [1, 2"), &["left open"]);
}

#[test]
fn every_unicode_encoding_gives_the_same_text() {
    let utf16 = |order: fn(u16) -> [u8; 2], text: &str| text.encode_utf16().flat_map(order).collect::<Vec<_>>();
    let marked = "\u{feff}(name: \"волк\")\r\n";
    let plain = "(name: \"волк\")\n";
    for bytes in [
        marked.into(),
        utf16(u16::to_le_bytes, marked),
        utf16(u16::to_be_bytes, marked),
        utf16(u16::to_le_bytes, plain),
        utf16(u16::to_be_bytes, plain),
    ] {
        assert_eq!(Source::decode("a".into(), &bytes).unwrap().text, plain);
    }
}

#[test]
fn bytes_that_are_not_utf_8_or_utf_16_are_refused_with_advice() {
    for (bytes, cause) in [
        (b"(name: \"caf\xe9\")".as_slice(), "legacy encoding"),
        (b"\xef\xbb\xbf(caf\xe9)", "legacy encoding"),
        (b"\xff\xfe(\0)", "damaged UTF-16"),
        (b"(\0\0\xd8)\0", "damaged UTF-16"),
        (b"\xff\xfe\0\0(\0\0\0", "UTF-32"),
    ] {
        assert_says(Source::decode("a".into(), bytes).map_err(Faults::from), &[cause, "save it as UTF-8"]);
    }
}

#[test]
fn a_later_layer_wins_field_by_field_and_replaces_lists() {
    let (mut base, report) = (parse("(s: (a: 1, b: 2), l: [1, 2], m: Rect(w: 1))").unwrap(), Report::default());
    base.merge(&parse("(s: (b: 3, c: 4), l: [5], m: Rows([]))").unwrap(), &report);
    assert_eq!(base.to_string(), "(s: (a: 1, b: 3, c: 4), l: [5], m: Rows([]))");
}

#[test]
fn an_override_reaches_items_by_name_index_and_star() {
    let sides = r#"(s: [(name: "A.1", n: 1), (name: "B", n: 2)])"#;
    assert_eq!(set(sides, "s.B.n=5").unwrap(), r#"(s: [(name: "A.1", n: 1), (name: "B", n: 5)])"#);
    assert_eq!(set(sides, "s.\"A.1\".n=5").unwrap(), set(sides, "s.0.n=5").unwrap());
    assert_eq!(set(sides, "s.*.n=none").unwrap(), r#"(s: [(name: "A.1", n: none), (name: "B", n: none)])"#);
    assert_eq!(set("()", "a.b=long sword").unwrap(), r#"(a: (b: "long sword"))"#);
}

#[test]
fn an_override_of_an_unknown_name_suggests_the_nearest() {
    assert_says(set(r#"(species: {"wolf": ()})"#, "species.wolff.speed=3"), &["did you mean `wolf`?"]);
    assert_says(set("()", "a..b=1"), &["not a path"]);
    assert_says(set("()", "a"), &["PATH=VALUE"]);
}

#[test]
fn a_reader_reports_every_fault_and_takes_four_point_zero_as_whole() {
    let (node, report) =
        (parse("(reach: 4.0, enrgy: 1, points: 1.5, name: \"a\\u{1b}[2J\")").unwrap(), Report::default());
    let mut fields = Item::new(&node, &report).fields("weapon");
    assert_eq!(fields.whole("reach", 1..=9), Some(4));
    assert_eq!((fields.whole("energy", 1..=9), fields.whole("points", 1..=9)), (None, None));
    assert_eq!(fields.read("name", Item::name), None);
    drop(fields);
    assert_says(report.finish(Some(())), &["did you mean `energy`?", "not a whole number", "control character"]);
}

#[test]
fn every_form_of_ron_number_has_its_value() {
    let numbers = "[.5, -.5, +.25e1, 5., 0x10, -0X1f, 0xf32, 0o17, 0b101, 1_000, 3u8, 0x10i32, 1.5f32, \". 5.\"]";
    let values = "[0.5, -0.5, 2.5, 5, 16, -31, 3890, 15, 5, 1000, 3, 16, 1.5, \". 5.\"]";
    assert_eq!(parse(numbers).unwrap().to_string(), values);
    for text in ["inf", "-inf", "NaN", "1e999", "1.5.5", "1..6", "a.5", "v1.", "."] {
        assert!(parse(text).is_err(), "{text}");
    }
}

#[test]
fn text_in_place_of_a_number_has_its_cause_named() {
    for (text, cause) in [(r#""12.5""#, "without the quotes"), (r#""12 kg""#, "no unit"), (r#""1,5""#, "decimal comma")]
    {
        let (node, report) = (parse(text).unwrap(), Report::default());
        assert_says(report.finish(Item::new(&node, &report).number(0.0..=99.0)), &[cause]);
    }
}
