//! Typed values as a file would spell them, so that a default need be stated only where it is used.

use crate::document::{Node, Span, Value};
use crate::rules::{Category, Energy, Percent, Tenths};
use crate::scenario::InitiativeRule;

pub(super) trait ToNode {
    /// A node that points at `at`, and that reads back as this value.
    fn to_node(&self, at: &Span) -> Node;
}

macro_rules! whole_numbers {
    ($($number:ty),+) => {$(
        impl ToNode for $number {
            fn to_node(&self, at: &Span) -> Node {
                at.number(*self)
            }
        }
    )+};
}
whole_numbers!(u8, u16, u32, i32);

impl ToNode for Tenths {
    fn to_node(&self, at: &Span) -> Node {
        at.number(f64::from(self.0) / 10.0)
    }
}

impl ToNode for Percent {
    fn to_node(&self, at: &Span) -> Node {
        at.number(self.0)
    }
}

impl ToNode for Energy {
    fn to_node(&self, at: &Span) -> Node {
        at.number(self.0)
    }
}

impl ToNode for Category {
    fn to_node(&self, at: &Span) -> Node {
        at.word(self.to_string())
    }
}

impl ToNode for InitiativeRule {
    fn to_node(&self, at: &Span) -> Node {
        match *self {
            Self::Rolled => at.word("Rolled"),
            Self::Fixed(score) => at.call("Fixed", [at.number(score)]),
            Self::Range(low, high) => at.call("Range", [at.number(low), at.number(high)]),
        }
    }
}

impl<T: ToNode, const N: usize> ToNode for [T; N] {
    fn to_node(&self, at: &Span) -> Node {
        at.node(Value::Tuple(None, self.iter().map(|value| value.to_node(at)).collect()))
    }
}

impl<A: ToNode, B: ToNode> ToNode for (A, B) {
    fn to_node(&self, at: &Span) -> Node {
        at.node(Value::Tuple(None, vec![self.0.to_node(at), self.1.to_node(at)]))
    }
}

impl<T: ToNode> ToNode for Vec<T> {
    fn to_node(&self, at: &Span) -> Node {
        at.list(self.iter().map(|value| value.to_node(at)))
    }
}
