//! Declares Inspector settings, and holds them to their stated ranges.

use fyrox::core::reflect::prelude::*;
use std::fmt;

/// Declares a struct of settings with their defaults. Each field follows edits to its prefab and
/// may be absent from a saved scene, so that fields can be added without losing old scenes.
/// What it `keeps` is state that the Inspector does not show.
macro_rules! settings {
    (
        $(#[$($outer:tt)*])*
        pub struct $name:ident($id:tt) {
            $($(#[$($inner:tt)*])* $field:ident: $kind:ty = $default:expr,)*
        }
        $(keeps { $($(#[$($marks:tt)*])* $state:ident: $data:ty,)* })?
    ) => {
        $(#[$($outer)*])*
        #[derive(Clone, Debug, PartialEq, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
        #[type_uuid(id = $id)]
        #[visit(optional)]
        #[non_exhaustive]
        pub struct $name {
            $($(#[$($inner)*])* pub $field: InheritableVariable<$kind>,)*
            $($($(#[$($marks)*])* #[reflect(hidden)] pub(crate) $state: $data,)*)?
        }

        impl Default for $name {
            fn default() -> Self {
                Self {
                    $($field: InheritableVariable::<$kind>::new_modified($default),)*
                    $($($state: Default::default(),)*)?
                }
            }
        }
    };
}

/// Declares a choice for the Inspector. Choices are saved by their order, so new ones go last.
macro_rules! choices {
    ($(#[$($outer:tt)*])* pub enum $name:ident($id:tt) { $($variants:tt)* }) => {
        $(#[$($outer)*])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Visit, Reflect, TypeUuidProvider)]
        #[derive(strum_macros::AsRefStr, strum_macros::EnumString, strum_macros::VariantNames)]
        #[type_uuid(id = $id)]
        #[non_exhaustive]
        pub enum $name { $($variants)* }
    };
}

/// What a file needs in scope to declare settings or a script.
pub(crate) mod prelude {
    pub(crate) use super::{choices, settings};
    pub(crate) use fyrox::core::{
        reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable, visitor::prelude::*,
    };
}
pub(crate) use {choices, settings};

/// A number that lay outside its range, and what stands in for it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Correction {
    /// The field as the Inspector names it, after the names of the groups that it is in.
    pub field: String,
    /// The value found.
    pub found: f64,
    /// The lowest and highest values allowed.
    pub range: (f64, f64),
    /// The value in use.
    pub used: f64,
}

impl fmt::Display for Correction {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let [found, low, high, used] = [self.found, self.range.0, self.range.1, self.used].map(|value| value as f32);
        let field = &self.field;
        write!(formatter, "{field} is {found}; set it between {low} and {high} ({used} is used)")
    }
}

/// Brings every number into the range in its `reflect` attribute, and says which it changed.
pub fn correct<T: Reflect + Default>(settings: &mut T) -> Vec<Correction> {
    let mut corrections = Vec::new();
    correct_fields(settings, Some(&T::default()), "", &mut corrections);
    corrections
}

fn correct_fields(
    group: &mut dyn Reflect,
    defaults: Option<&dyn Reflect>,
    path: &str,
    corrections: &mut Vec<Correction>,
) {
    group.fields_mut(&mut |fields| {
        for field in fields {
            let metadata = field.metadata;
            let value = field.value.field_value_as_reflect_mut();
            let name = || format!("{path}{}", metadata.display_name);
            let mut visit = |default: Option<&dyn Reflect>| match metadata.min_value.zip(metadata.max_value) {
                Some(range) => corrections.extend(correct_number(value, default, range, name)),
                // Only our own groups are entered: a resource would lead into a whole scene.
                None if value.type_name().contains("traceur::") => correct_group(value, default, &name(), corrections),
                None => {}
            };
            match defaults {
                Some(defaults) => defaults.field(metadata.name, &mut visit),
                None => visit(None),
            }
        }
    });
}

fn correct_group(
    group: &mut dyn Reflect,
    defaults: Option<&dyn Reflect>,
    name: &str,
    corrections: &mut Vec<Correction>,
) {
    let mut is_list = false;
    group.as_array_mut(&mut |list| {
        let Some(list) = list else { return };
        is_list = true;
        for index in 0..list.reflect_len() {
            if let Some(item) = list.reflect_index_mut(index) {
                correct_fields(item, None, &format!("{name} {index} > "), corrections);
            }
        }
    });
    if !is_list {
        correct_fields(group, defaults, &format!("{name} > "), corrections);
    }
}

fn correct_number(
    value: &mut dyn Reflect,
    default: Option<&dyn Reflect>,
    range: (f64, f64),
    name: impl Fn() -> String,
) -> Option<Correction> {
    let found = number(value)?;
    // The bounds are written as decimals, and the value holds the nearest `f32`.
    if (range.0 as f32..=range.1 as f32).contains(&(found as f32)) {
        return None;
    }
    let used = match default.and_then(number) {
        Some(default) => default,
        None if found > range.1 => range.1,
        None => range.0,
    };
    value.as_any_mut(&mut |any| {
        if let Some(real) = any.downcast_mut::<f32>() {
            *real = used as f32;
        } else if let Some(whole) = any.downcast_mut::<u32>() {
            *whole = used as u32;
        }
    });
    Some(Correction { field: name(), found, range, used })
}

/// Adds the numbers and switches of a script and its groups to a list.
pub(crate) fn add_numbers(group: &dyn Reflect, numbers: &mut Vec<f32>) {
    group.fields_ref(&mut |fields| {
        for value in fields.iter().map(|field| field.value.field_value_as_reflect()) {
            numbers.extend(number(value).map(|number| number as f32));
            value.as_any(&mut |any| numbers.extend(any.downcast_ref::<bool>().map(|&is_on| f32::from(is_on))));
            value.as_array(&mut |list| numbers.extend(list.map(|list| list.reflect_len() as f32)));
            if value.type_name().contains("traceur::") {
                add_numbers(value, numbers);
            }
        }
    });
}

fn number(value: &dyn Reflect) -> Option<f64> {
    let mut number = None;
    value.as_any(&mut |any| {
        let real = any.downcast_ref::<f32>().map(|&real| f64::from(real));
        number = real.or(any.downcast_ref::<u32>().map(|&whole| f64::from(whole)));
    });
    number
}
