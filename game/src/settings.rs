//! Declares Inspector settings, and holds them to their stated ranges.

use fyrox::core::reflect::prelude::*;
use std::{any::Any, fmt, str::FromStr};

/// Declares a struct of settings with their defaults. Each field follows edits to its prefab and
/// may be absent from a saved scene, so that fields can be added without losing old scenes.
/// What it `keeps` is not shown in the Inspector.
///
/// It needs `use traceur::settings::prelude::*`. The text after the name is a UUID of your own.
#[macro_export]
macro_rules! settings {
    (
        $(#[$($outer:tt)*])*
        pub struct $name:ident($id:tt) {
            $($(#[$($inner:tt)*])* $field:ident: $kind:ty = $default:expr,)*
        }
        $(keeps { $($(#[$($marks:tt)*])* $state:ident: $data:ty,)* })?
    ) => {
        #[derive(Clone, Debug, PartialEq, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
        $(#[$($outer)*])*
        #[type_uuid(id = $id)]
        #[visit(optional)]
        #[non_exhaustive]
        pub struct $name {
            $($(#[$($inner)*])* pub $field: InheritableVariable<$kind>,)*
            $($($(#[$($marks)*])* #[reflect(hidden)] pub(crate) $state: $data,)*)?
        }

        impl $crate::changes::Watched for $name {
            fn seems_as(&self, before: &Self, addresses: &mut usize) -> bool {
                #[allow(unused_imports)]
                use $crate::changes::{ByMark as _, ByValue as _};
                true $(& (&$crate::changes::Versions(&self.$field, &before.$field)).seems_same(addresses))*
            }

            fn address(&self) -> Option<usize> {
                #[allow(unused_imports)]
                use $crate::changes::{ByMark as _, ByValue as _};
                None$(.or_else(|| (&$crate::changes::Versions(&self.$field, &self.$field)).any_address()))*
            }
        }

        $crate::settings::prelude::inventory::submit!($crate::changes::WatchedType::of::<$name>());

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

/// Declares a choice for the Inspector. Choices are saved by their order, so new ones go last. Like any enum, it needs
/// `editors.register_inheritable_enum::<Aiming, _>()` in your plugin's `register_property_editors`.
///
/// ```
/// use traceur::settings::prelude::*;
///
/// choices! {
///     /// The text after the name is a UUID of your own.
///     pub enum Aiming("3f0c8a1e-6d52-4b7a-9c34-8e1f5a2d7b60") {
///         #[default]
///         Upward,
///         Forward,
///     }
/// }
/// ```
#[macro_export]
macro_rules! choices {
    ($(#[$($outer:tt)*])* pub enum $name:ident($id:tt) { $($variants:tt)* }) => {
        $(#[$($outer)*])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Visit, Reflect, TypeUuidProvider)]
        #[derive($crate::settings::prelude::AsRefStr, $crate::settings::prelude::EnumString, $crate::settings::prelude::VariantNames)]
        #[strum(crate = "traceur::settings::prelude::strum")]
        #[type_uuid(id = $id)]
        #[non_exhaustive]
        pub enum $name { $($variants)* }

        $crate::settings::prelude::inventory::submit!($crate::settings::ChoiceType::of::<$name>());
    };
}

/// What a file needs in scope to declare settings or a script.
pub mod prelude {
    pub use crate::{choices, settings};
    #[doc(no_inline)]
    pub use fyrox::core::{
        reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable, visitor::prelude::*,
    };
    #[doc(hidden)]
    pub use strum_macros::{AsRefStr, EnumString, VariantNames};
    #[doc(hidden)]
    pub use {inventory, strum};
}

/// A type that [`choices!`] has declared. The engine's reflection cannot set an enum by name.
#[doc(hidden)]
pub struct ChoiceType {
    pub names: &'static [&'static str],
    pub is: fn(&dyn Any) -> bool,
    pub named: fn(&str) -> Option<Box<dyn Reflect>>,
}

inventory::collect!(ChoiceType);

impl ChoiceType {
    pub const fn of<T: Reflect + FromStr + strum::VariantNames>() -> Self {
        Self { names: T::VARIANTS, is: |value| value.is::<T>(), named: |name| Some(Box::new(name.parse::<T>().ok()?)) }
    }

    pub fn of_value(value: &dyn Reflect) -> Option<&'static Self> {
        let mut found = None;
        value.as_any(&mut |any| found = inventory::iter::<Self>().find(|choice| (choice.is)(any)));
        found
    }
}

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
    correct_fields(settings, Some(&T::default()), format_args!(""), &mut corrections);
    corrections
}

fn correct_fields(
    group: &mut dyn Reflect,
    defaults: Option<&dyn Reflect>,
    path: fmt::Arguments,
    corrections: &mut Vec<Correction>,
) {
    group.fields_mut(&mut |fields| {
        for field in fields {
            let metadata = field.metadata;
            let value = field.value.field_value_as_reflect_mut();
            let name = || format!("{path}{}", metadata.display_name);
            let mut visit = |default: Option<&dyn Reflect>| match metadata.min_value.zip(metadata.max_value) {
                Some(range) => corrections.extend(correct_number(value, default, range, name)),
                None if is_group(value) => {
                    correct_group(value, default, format_args!("{path}{}", metadata.display_name), corrections)
                }
                None => {}
            };
            match defaults {
                Some(defaults) => defaults.field(metadata.name, &mut visit),
                None => visit(None),
            }
        }
    });
}

/// Whether a value may have settings in it. The engine's own types have none, and a resource would lead into a whole scene.
fn is_group(value: &dyn Reflect) -> bool {
    !["fyrox", "nalgebra"].iter().any(|engine| value.type_name().starts_with(engine))
}

fn correct_group(
    group: &mut dyn Reflect,
    defaults: Option<&dyn Reflect>,
    name: fmt::Arguments,
    corrections: &mut Vec<Correction>,
) {
    let mut is_list = false;
    group.as_array_mut(&mut |list| {
        let Some(list) = list else { return };
        is_list = true;
        for index in 0..list.reflect_len() {
            if let Some(item) = list.reflect_index_mut(index).filter(|item| is_group(&**item)) {
                correct_fields(item, None, format_args!("{name} {index} > "), corrections);
            }
        }
    });
    if !is_list {
        correct_fields(group, defaults, format_args!("{name} > "), corrections);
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
    set_number(value, used);
    Some(Correction { field: name(), found, range, used })
}

/// Adds the numbers and switches of a script and its groups to a list.
pub(crate) fn add_numbers(group: &dyn Reflect, numbers: &mut Vec<f32>) {
    group.fields_ref(&mut |fields| {
        for value in fields.iter().map(|field| field.value.field_value_as_reflect()) {
            numbers.extend(number(value).map(|number| number as f32));
            value.as_any(&mut |any| numbers.extend(any.downcast_ref::<bool>().map(|&is_on| f32::from(is_on))));
            value.as_array(&mut |list| numbers.extend(list.map(|list| list.reflect_len() as f32)));
            if is_group(value) {
                add_numbers(value, numbers);
            }
        }
    });
}

/// Calls `visit` with the value of each field of a script, of its groups and of their lists.
pub(crate) fn each_value(group: &dyn Reflect, visit: &mut dyn FnMut(&dyn Reflect)) {
    let mut enter = |value: &dyn Reflect| {
        visit(value);
        if is_group(value) {
            each_value(value, visit);
        }
    };
    group.fields_ref(&mut |fields| fields.iter().for_each(|field| enter(field.value.field_value_as_reflect())));
    group.as_array(&mut |list| {
        list.iter()
            .flat_map(|list| (0..list.reflect_len()).filter_map(|index| list.reflect_index(index)))
            .for_each(&mut enter);
    });
}

macro_rules! numbers {
    ($($kind:ty),*) => {
        /// A setting's value, if it is a number.
        #[doc(hidden)]
        pub fn number(value: &dyn Reflect) -> Option<f64> {
            let mut number = None;
            value.as_any(&mut |any| { $(number = number.or(any.downcast_ref::<$kind>().map(|&own| own as f64));)* });
            number
        }

        /// Sets a setting that is a number, to as near as its type has.
        #[doc(hidden)]
        pub fn set_number(value: &mut dyn Reflect, number: f64) {
            value.as_any_mut(&mut |any| { $(if let Some(own) = any.downcast_mut::<$kind>() { *own = number as $kind; })* });
        }
    };
}

numbers!(f32, f64, u8, u16, u32, u64, usize, i8, i16, i32, i64);
