// The arguments and the density function that every way of filling a field uses.

var<immediate> field: FieldPlan;
@bound var dst: texture_storage_2d<rgba16float, write>;

// The second term keeps a few cells in a vast texel visible. It is capped, so that it never hides a
// real density.
fn density_of(live: f32) -> f32 {
    return min(live / field.texel_area + FAINTEST * min(sqrt(sqrt(live)), 8.0), 1.0);
}
