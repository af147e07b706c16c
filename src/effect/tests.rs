use super::*;
use crate::document::{Faults, Item, Node, Report, Source};
use crate::rules::Tenths;

/// Round 5 of a battle that West has won, in which every measure comes to 2.
struct Fixed;

impl ConditionSource for Fixed {
    fn round(&self) -> u32 {
        5
    }
    fn measure(&self, _: Measure, _: &Selector) -> f64 {
        2.0
    }
    fn held(&self, _: ZoneId, _: SideId) -> u32 {
        0
    }
    fn grappled(&self) -> u32 {
        3
    }
    fn ended(&self, ending: Ending) -> bool {
        ending == Ending::Won(SideId(0))
    }
    fn blow(&self, _: &BlowFact) -> bool {
        false
    }
}

fn read<T>(text: &str, reader: impl Fn(Item, &SymbolTable) -> Option<T>) -> Result<T, Faults> {
    let mut names = SymbolTable::default();
    names.define::<SideId>("West");
    names.define::<SideId>("East");
    let (node, report) = (Node::parse(&Source::new("test", text))?, Report::default());
    report.finish(reader(Item::new(&node, &report), &names))
}

#[test]
fn comparisons_include_their_ends_where_their_names_say_so() {
    for (text, holds) in [
        ("AtLeast(Round, 5)", true),
        ("Above(Round, 5)", false),
        ("AtMost(Round, 5)", true),
        ("AtMost(Round, 4)", false),
        ("Below(Round, 5)", false),
        ("Exactly(Lost(Heroes), 2)", true),
        ("Between(Round, 5, 6)", true),
        ("Between(Round, 3, 4)", false),
        ("Above(Round, Standing(\"West\"))", true),
        ("All([Won(\"West\"), Not(Draw)])", true),
        ("Any([Won(\"East\"), Timeout, Out(\"East\")])", false),
    ] {
        assert_eq!(read(text, Condition::read).unwrap().holds(&Fixed), holds, "{text}");
    }
}

#[test]
fn an_unknown_name_or_a_missing_point_of_view_is_refused() {
    let refusal = |text| read(text, Condition::read_impersonal).unwrap_err().to_string();
    assert!(refusal("Won(\"Wset\")").contains("did you mean `West`?"));
    assert!(refusal("Exists(In(\"bridge\"))").contains("unknown zone `bridge`"));
    assert!(refusal("Below(Health(Me), 50)").contains("point of view"));
}

#[test]
fn changes_apply_in_order_and_only_to_their_own_value() {
    let text = "[Add(Attack, 1.5), If(Draw, [Set(Attack, 0)]), Multiply(Attack, 2), Add(Might, Grappled)]";
    let modifiers = read(text, |item, names| Some(item.each(|change| Modifier::read(change, names)))).unwrap();
    assert_eq!(Modifier::apply(&modifiers, Stat::Attack, Tenths(10), &Fixed), Tenths(50));
    assert_eq!(Modifier::apply(&modifiers, Stat::Might, Tenths(10), &Fixed), Tenths(40));
    assert_eq!(Modifier::apply(&modifiers, Stat::Defence, Tenths(10), &Fixed), Tenths(10));
}
