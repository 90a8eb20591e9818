//! Assembles WGSL, so that whatever Rust and a shader share is defined once, in Rust.
//!
//! A shader marks each resource `@bound`. It gets its number here, and the host binds it by name.

use std::fmt::{Debug, Write};

/// A family of shaders. Two that print the same must have the same source.
pub(crate) trait Shader: Debug {
    fn source(&self) -> Source;

    /// Whether another shader does its work while it compiles.
    fn has_stand_in(&self) -> bool {
        false
    }
}

/// A Rust type with a twin in WGSL.
pub(crate) trait Wgsl {
    fn wgsl_name() -> String;
}

/// A struct made by [`shared_struct`].
pub(crate) trait SharedStruct: Wgsl {
    /// The name, WGSL type and offset of each field.
    fn fields() -> Vec<(&'static str, String, usize)>;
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

/// Two or four scalars are a vector.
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
            fn fields() -> Vec<(&'static str, String, usize)> {
                vec![$((
                    stringify!($field),
                    <$kind as $crate::gpu::Wgsl>::wgsl_name(),
                    std::mem::offset_of!($name, $field),
                )),+]
            }
        }
    };
}
pub(crate) use shared_struct;

/// The text of a file in `shaders`.
macro_rules! wgsl {
    ($name:literal) => {
        include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/shaders/", $name, ".wgsl"))
    };
}
pub(crate) use wgsl;

#[derive(Default)]
pub(crate) struct Source {
    text: String,
    /// Each shared struct's name, with its offsets and then its size as Rust lays it out.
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
    pub fn unrolled(self, code: &str, count: u32) -> Self {
        code.split_inclusive('\n').fold(self, |source, line| match line.contains("$i") {
            true => (0..count).fold(source, |it, i| it.code(&line.replace("$i", &format!("{i}u")))),
            false => source.code(line),
        })
    }

    pub fn constant<T: Wgsl + Debug>(self, name: &str, value: T) -> Self {
        self.code(&format!("const {name}: {} = {value:?};\n", T::wgsl_name()))
    }

    pub fn structure<T: SharedStruct>(self) -> Self {
        self.declare::<T>(T::wgsl_name(), |members| members)
    }

    /// The same words, as `AtomicName`.
    pub fn atomic_structure<T: SharedStruct>(self) -> Self {
        self.declare::<T>(format!("Atomic{}", T::wgsl_name()), |members| {
            members.replace("vec4<u32>", "array<u32, 4>").replace("u32", "atomic<u32>")
        })
    }

    fn declare<T: SharedStruct>(mut self, name: String, adapt: fn(String) -> String) -> Self {
        let fields = T::fields();
        let members = fields.iter().map(|(field, kind, _)| format!("{field}: {kind}"));
        let members = adapt(Vec::from_iter(members).join(", "));
        self.text += &format!("struct {name} {{ {members} }}\n");
        #[cfg(test)]
        self.layouts
            .push((name, fields.iter().map(|field| field.2).chain([size_of::<T>()]).collect()));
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
