//! The names that a scenario defines, and the indices that stand for them.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use crate::document::Item;

/// An index into the definitions of one kind.
pub(crate) trait Id: Copy {
    const KIND: Kind;
    const WHAT: &str;

    fn new(index: usize) -> Self;
    fn index(self) -> usize;
}

macro_rules! ids {
    ($($(#[$doc:meta])* $visibility:vis $id:ident $kind:ident $what:literal;)+) => {
        #[derive(Clone, Copy, Debug)]
        pub(crate) enum Kind { $($kind),+ }

        const KINDS: usize = [$($what),+].len();

        $(
            $(#[$doc])*
            #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
            $visibility struct $id(pub(crate) u16);

            impl $id {
                /// Its place in the order of definition, from 0.
                #[inline]
                $visibility fn index(self) -> usize {
                    self.0.into()
                }
            }

            impl Id for $id {
                const KIND: Kind = Kind::$kind;
                const WHAT: &str = $what;

                fn new(index: usize) -> Self {
                    Self(index as u16)
                }

                fn index(self) -> usize {
                    Self::index(self)
                }
            }
        )+
    };
}

ids! {
    /// One of a scenario's sides.
    pub SideId Side "side";
    /// One of a scenario's weapons.
    pub WeaponId Weapon "weapon";
    /// One of a scenario's items.
    pub ItemId Item "item";
    /// One of a scenario's abilities.
    pub AbilityId Ability "ability";
    pub(crate) SpeciesId Species "species";
    /// The name of a unit, a formation or a placed object.
    pub(crate) NameId Name "unit";
    pub(crate) ZoneId Zone "zone";
    pub(crate) StatusId Status "status";
    pub(crate) DamageTypeId DamageType "damage type";
    pub(crate) CloudId Cloud "cloud";
    /// A kind of object.
    pub(crate) ObjectId Object "object";
    /// A terrain, in the order that a board lists them.
    pub(crate) TerrainName Terrain "terrain";
}

#[derive(Clone, Debug, Default)]
struct Names {
    list: Vec<String>,
    indices: HashMap<String, usize>,
}

/// Every name, by kind. It is filled in before anything is read, so definitions may come in any order.
#[derive(Clone, Debug, Default)]
pub(crate) struct SymbolTable([Names; KINDS]);

impl SymbolTable {
    /// The most names of one kind.
    pub(crate) const MAX: usize = 5_000;

    pub(crate) fn define<T: Id>(&mut self, name: &str) -> T {
        let Names { list, indices } = &mut self.0[T::KIND as usize];
        T::new(*indices.entry(name.to_owned()).or_insert_with(|| {
            list.push(name.to_owned());
            list.len() - 1
        }))
    }

    pub(crate) fn names<T: Id>(&self) -> &[String] {
        &self.0[T::KIND as usize].list
    }

    pub(crate) fn name<T: Id>(&self, id: T) -> &str {
        &self.names::<T>()[id.index()]
    }

    pub(crate) fn find<T: Id>(&self, name: &str) -> Option<T> {
        self.0[T::KIND as usize].indices.get(name).copied().map(T::new)
    }

    /// Reads a name that must be defined.
    pub(crate) fn read<T: Id>(&self, item: Item) -> Option<T> {
        let name = item.text()?;
        let known = || self.names::<T>().iter().map(String::as_str);
        self.find(name)
            .or_else(|| item.refuse(format!("unknown {} `{name}`", T::WHAT), item.report.suggestion(name, known())))
    }
}
