//! Assembles WGSL, so that whatever Rust and a shader share is defined once, in Rust.
//!
//! A shader marks each resource `@bound`. It gets its number here, and the host binds it by name.

use std::fmt::{Debug, Write};

/// A shader with its parameters. Pipelines are cached by its `Debug` text, so two values that print
/// the same must have the same source.
pub(crate) trait Shader: Debug {
    fn source(&self) -> Source;

    /// Says whether another shader can do this one's work while it compiles.
    fn has_stand_in(&self) -> bool {
        false
    }
}

/// A Rust type that has an equivalent in WGSL.
pub(crate) trait Wgsl {
    fn wgsl_name() -> String;
}

/// A struct made by [`shared_struct`].
pub(crate) trait SharedStruct: Wgsl {
    /// Describes the fields, in order.
    fn fields() -> Vec<SharedField>;
}

pub(crate) struct SharedField {
    pub name: &'static str,
    pub wgsl_type: String,
    #[cfg(test)]
    pub offset: usize,
}

macro_rules! scalars {
    ($($scalar:ty),+) => {$(
        impl Wgsl for $scalar {
            fn wgsl_name() -> String {
                stringify!($scalar).into()
            }
        }
    )+};
}
scalars!(u32, i32, f32, bool);

/// An array of two or four scalars is a WGSL vector.
impl<T: Wgsl, const N: usize> Wgsl for [T; N] {
    fn wgsl_name() -> String {
        match (N, size_of::<T>()) {
            (2 | 4, 4) => format!("vec{N}<{}>", T::wgsl_name()),
            _ => format!("array<{}, {N}>", T::wgsl_name()),
        }
    }
}

/// Defines a struct that [`Source::structure`] can declare in WGSL.
macro_rules! shared_struct {
    ($(#[$note:meta])* $visibility:vis struct $name:ident {
        $($(#[$field_note:meta])* $field_visibility:vis $field:ident: $kind:ty),+ $(,)?
    }) => {
        $(#[$note])*
        #[repr(C)]
        #[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
        $visibility struct $name {
            $($(#[$field_note])* $field_visibility $field: $kind),+
        }

        impl $crate::gpu::Wgsl for $name {
            fn wgsl_name() -> String {
                stringify!($name).into()
            }
        }

        impl $crate::gpu::SharedStruct for $name {
            fn fields() -> Vec<$crate::gpu::SharedField> {
                vec![$($crate::gpu::SharedField {
                    name: stringify!($field),
                    wgsl_type: <$kind as $crate::gpu::Wgsl>::wgsl_name(),
                    #[cfg(test)]
                    offset: std::mem::offset_of!($name, $field),
                }),+]
            }
        }
    };
}
pub(crate) use shared_struct;

/// Includes the text of a file in `shaders`.
macro_rules! wgsl {
    ($name:literal) => {
        include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/shaders/", $name, ".wgsl"))
    };
}
pub(crate) use wgsl;

#[derive(Default)]
pub(crate) struct Source {
    text: String,
    /// Records how Rust lays out each shared struct, for a test to compare with WGSL's layout: its
    /// name, and its offsets followed by its size.
    #[cfg(test)]
    pub layouts: Vec<(String, Vec<usize>)>,
}

impl Source {
    pub fn code(mut self, code: &str) -> Self {
        self.text += code;
        self
    }

    /// Repeats each line that has `$i`, with the numbers below `count` in its place. An array stays
    /// in registers only if every index is a constant, which not every driver makes of a loop.
    pub fn unrolled(mut self, code: &str, count: u32) -> Self {
        for line in code.split_inclusive('\n') {
            let copies = if line.contains("$i") { count } else { 1 };
            for index in 0..copies {
                self.text += &line.replace("$i", &format!("{index}u"));
            }
        }
        self
    }

    pub fn constant<T: Wgsl + Debug>(self, name: &str, value: T) -> Self {
        self.code(&format!("const {name}: {} = {value:?};\n", T::wgsl_name()))
    }

    pub fn structure<T: SharedStruct>(self) -> Self {
        self.declare::<T>(T::wgsl_name(), |members| members)
    }

    /// Declares the struct with atomic fields, under its name with the prefix `Atomic`.
    pub fn atomic_structure<T: SharedStruct>(self) -> Self {
        self.declare::<T>(format!("Atomic{}", T::wgsl_name()), |members| {
            members.replace("vec4<u32>", "array<u32, 4>").replace("u32", "atomic<u32>")
        })
    }

    fn declare<T: SharedStruct>(mut self, name: String, adapt: fn(String) -> String) -> Self {
        let fields = T::fields();
        let members = fields.iter().map(|field| format!("{}: {}", field.name, field.wgsl_type));
        let members = adapt(Vec::from_iter(members).join(", "));
        self.text += &format!("struct {name} {{ {members} }}\n");
        #[cfg(test)]
        self.layouts.push((
            name,
            fields.iter().map(|field| field.offset).chain([size_of::<T>()]).collect(),
        ));
        self
    }

    pub fn text(&self) -> String {
        let mut pieces = self.text.split("@bound");
        let mut text = String::from(pieces.next().unwrap_or_default());
        for (number, piece) in pieces.enumerate() {
            write!(text, "@group(0) @binding({number}){piece}").expect("a string takes any text");
        }
        text
    }
}
