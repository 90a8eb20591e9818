//! Checks of a shader that need no device. Metal and Direct3D cannot be run here.

use crate::gpu::{Needs, Shader};
use naga::back::{hlsl, msl};
use naga::valid::{Capabilities, ValidationFlags, Validator};

/// Checks that the shared structs are laid out as in Rust, and that every entry point translates to
/// MSL and HLSL.
pub fn check(shader: &dyn Shader) {
    let source = shader.source();
    let text = source.text();
    let module = naga::front::wgsl::parse_str(&text)
        .unwrap_or_else(|error| panic!("{shader:?}: {}", error.emit_to_string(&text)));
    let info = Validator::new(ValidationFlags::all(), Capabilities::IMMEDIATES)
        .validate(&module)
        .unwrap_or_else(|error| panic!("{shader:?}: {}", error.emit_to_string(&text)));

    for (name, in_rust) in &source.layouts {
        let found = module.types.iter().find(|(_, kind)| kind.name.as_ref() == Some(name));
        let naga::TypeInner::Struct { members, span } = &found.unwrap().1.inner else {
            panic!("{name} is not a struct")
        };
        let in_wgsl = members.iter().map(|member| member.offset).chain([*span]);
        assert_eq!(&Vec::from_iter(in_wgsl.map(|offset| offset as usize)), in_rust, "{name}");
    }

    let options = msl::Options { lang_version: (2, 1), ..Default::default() };
    let (metal, in_metal) =
        msl::write_string(&module, &info, &options, &Default::default()).unwrap();
    let options =
        hlsl::Options { immediates_target: Some(Default::default()), ..Default::default() };
    let mut direct3d = String::new();
    let in_direct3d = hlsl::Writer::new(&mut direct3d, &options, &Default::default())
        .write(&module, &info, None)
        .unwrap();
    for index in 0..module.entry_points.len() {
        assert!(metal.contains(in_metal.entry_point_names[index].as_ref().unwrap()));
        assert!(direct3d.contains(in_direct3d.entry_point_names[index].as_ref().unwrap()));
    }
}

/// Returns the most storage buffers and storage textures that any entry point of the shaders binds.
pub fn needs_of(shaders: &[Box<dyn Shader>]) -> Needs {
    let mut most = Needs { storage_buffers: 0, storage_textures: 0 };
    for shader in shaders {
        let module = naga::front::wgsl::parse_str(&shader.source().text()).unwrap();
        let info = Validator::new(ValidationFlags::all(), Capabilities::IMMEDIATES)
            .validate(&module)
            .unwrap();
        for uses in (0..module.entry_points.len()).map(|index| info.get_entry_point(index)) {
            let [mut buffers, mut textures] = [0; 2];
            for (_, variable) in
                module.global_variables.iter().filter(|(it, _)| !uses[*it].is_empty())
            {
                buffers += u32::from(matches!(variable.space, naga::AddressSpace::Storage { .. }));
                textures += u32::from(matches!(
                    module.types[variable.ty].inner,
                    naga::TypeInner::Image { class: naga::ImageClass::Storage { .. }, .. }
                ));
            }
            most.storage_buffers = most.storage_buffers.max(buffers);
            most.storage_textures = most.storage_textures.max(textures);
        }
    }
    most
}
