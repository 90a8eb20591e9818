//! The part of a soup's recipe that says how its density varies, and how it is symmetric.

use super::image::SoupImage;
use super::symmetry::Symmetry;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// How the density varies. The soup's own density is the highest that it reaches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum SoupShape {
    #[default]
    Uniform,
    /// Dense and empty regions of every size, which join up on a torus.
    Landscape,
    /// The density rises from 0 at the left.
    Gradient,
    /// The largest disc that fits, with nothing around it.
    Disc,
}

impl SoupShape {
    pub const ALL: [Self; 4] = [Self::Uniform, Self::Landscape, Self::Gradient, Self::Disc];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Uniform => "uniform",
            Self::Landscape => "landscape",
            Self::Gradient => "gradient",
            Self::Disc => "disc",
        }
    }

    /// Returns the density of a soup for which none is given.
    pub const fn default_density(self) -> f64 {
        if let Self::Gradient = self { 1.0 } else { 0.5 }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Shaping {
    pub shape: SoupShape,
    pub symmetry: Option<Symmetry>,
    /// The image is stretched over the soup, and its brightness multiplies the density.
    pub image: Option<Arc<SoupImage>>,
}

impl Shaping {
    /// Says whether the soup is uniform, with no symmetry and no image. Such a soup has a generator
    /// of its own.
    pub fn is_plain(&self) -> bool {
        *self == Self::default()
    }

    /// Names the kind of soup, as in "D4 landscape". A plain one is "soup".
    pub fn noun(&self) -> String {
        let symmetry = self.symmetry.map(|symmetry| format!("{} ", symmetry.name()));
        let kind = match self.shape {
            _ if self.image.is_some() => "image soup",
            SoupShape::Uniform => "soup",
            shape => shape.name(),
        };
        symmetry.unwrap_or_default() + kind
    }
}

impl From<SoupShape> for Shaping {
    fn from(shape: SoupShape) -> Self {
        Self { shape, ..Self::default() }
    }
}
