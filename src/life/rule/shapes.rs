//! The neighbourhoods that can follow `N` in a Larger than Life or HROT rule, as weights.

use super::ranged::Weights;

const MAX_RANGE: i64 = 500;

pub(super) struct Shape {
    /// Among triangles there is one set of weights for even cells, and one for odd cells.
    pub weights: Vec<Weights>,
    pub range: i64,
    /// If the middle cell counts only under `M1`, it has a weight of 1 all the same, and this is 1.
    pub optional_middle: i32,
    /// If these are given, each cell's weight is multiplied by the digit of its state.
    pub state_digits: Option<Vec<i32>>,
    pub is_hexagonal: bool,
}

/// Says whether a shape with a letter of its own has the cell at this offset.
fn is_in_shape(letter: &str, range: i64) -> Option<impl Fn(i64, i64) -> bool> {
    let test: fn(i64, i64, i64) -> bool = match letter {
        "m" => |_, _, _| true,
        "n" => |x, y, range| x.abs() + y.abs() <= range,
        "c" => |x, y, range| x * x + y * y <= range * range + range,
        "2" => |x, y, range| x * x + y * y <= range * range,
        "+" => |x, y, _| x == 0 || y == 0,
        "x" => |x, y, _| x.abs() == y.abs(),
        "*" => |x, y, _| x == 0 || y == 0 || x.abs() == y.abs(),
        "h" => |x, y, range| (x - y).abs() <= range,
        "#" => |x, y, _| x.abs() == 1 || y.abs() == 1,
        "b" => |x, y, _| (x + y) % 2 != 0,
        "d" => |x, y, _| (x + y) % 2 == 0,
        "a" => |x, y, _| x == 0 || y == 0 || x == y,
        "3" => |x, y, _| (x == 0 && y < 0) || (y == 0 && x < 0) || (x == y && x > 0),
        "l" => |x, y, range| y.abs() <= range && x.abs() <= 2 * range - y.max(-1 - y),
        _ => return None,
    };
    Some(move |x: i64, y: i64| (x, y) == (0, 0) || test(x, y, range))
}

fn hex_digits(text: &str) -> Result<Vec<i16>, &'static str> {
    let digits: Option<Vec<i16>> = text.chars().map(|c| Some(c.to_digit(16)? as i16)).collect();
    digits.ok_or("a custom or weighted neighbourhood is written in hexadecimal digits")
}

/// Lists the weights of a custom neighbourhood, which has one bit for each cell but the middle.
fn custom(text: &str, cells: usize) -> Result<Vec<i16>, &'static str> {
    let digits = hex_digits(text)?.into_iter();
    let mut weights =
        Vec::from_iter(digits.flat_map(|digit| [3, 2, 1, 0].map(|bit| digit >> bit & 1)));
    if weights.len() != cells - 1 {
        return Err("a custom neighbourhood of range r needs r(r+1) hexadecimal digits");
    }
    weights.insert(cells / 2, 1);
    Ok(weights)
}

/// Lists weights that have one digit each, or two each. The top bit of a weight is a minus sign.
fn weighted(text: &str, cells: usize) -> Result<Vec<i16>, &'static str> {
    let digits = hex_digits(text)?;
    if ![cells, 2 * cells].contains(&digits.len()) {
        return Err(
            "a weighted neighbourhood of range r needs (2r+1)² weights, of one or two digits",
        );
    }
    let signed = |digits: &[i16]| {
        let size = digits[1..].iter().fold(digits[0] & 7, |size, digit| 16 * size + digit);
        if digits[0] >= 8 { -size } else { size }
    };
    Ok(digits.chunks(digits.len() / cells).map(signed).collect())
}

/// Parses the text after `N`, which must be in lower case. `counts_middle` is set by `M1`.
pub(super) fn parse(text: &str, range: i64, counts_middle: bool) -> Result<Shape, &'static str> {
    match (text, range) {
        (_, 0) => return Err("the range must be at least 1"),
        ("g", 51..) => return Err("the range of a Gaussian neighbourhood is at most 50"),
        ("l", 251..) => return Err("the range of a triangular neighbourhood is at most 250"),
        _ if range > MAX_RANGE => return Err("the range is at most 500"),
        _ => {}
    }
    let reach = if text == "l" { 2 * range } else { range };
    let is_listed = text.starts_with(['@', 'w']);
    let is_triangular = text == "l" || (is_listed && text.ends_with('l'));
    let is_hexagonal = matches!(text, "h" | "a" | "3") || (is_listed && text.ends_with('h'));
    let shape = |weight: &dyn Fn(i64, i64) -> i16, optional_middle: i32| {
        let for_odd_cells = is_triangular.then(|| Weights::of(reach, |x, y| weight(x, -y)));
        let weights = [Weights::of(reach, weight)].into_iter().chain(for_odd_cells).collect();
        Shape { weights, range: reach, optional_middle, state_digits: None, is_hexagonal }
    };
    if let Some(has_cell) = is_in_shape(text, range) {
        return Ok(shape(&|x, y| has_cell(x, y).into(), 1));
    } else if text == "g" {
        let along = |offset: i64| (range + 1 - offset.abs()) as i16;
        let extra = |x: i64, y: i64| i16::from(counts_middle && (x, y) == (0, 0));
        return Ok(shape(&|x, y| along(x) * along(y) + extra(x, y), 0));
    } else if !is_listed {
        return Err("after N comes one of M N C 2 + X * H # B D A 3 L G, or @ or W with digits");
    }
    let side = 2 * range + 1;
    let cells = (side * side) as usize;
    let place = |x: i64, y: i64| ((y + range) * side + x + range) as usize;
    let digits = text[1..].strip_suffix(['h', 'l']).unwrap_or(&text[1..]);
    if text.starts_with('@') {
        let weights = custom(digits, cells)?;
        return Ok(shape(&|x, y| weights[place(x, y)], 1));
    }
    let (digits, of_states) = digits.split_once(',').map_or((digits, None), |(a, b)| (a, Some(b)));
    let weights = weighted(digits, cells)?;
    let of_states = of_states.map(hex_digits).transpose()?;
    let state_digits = of_states.map(|digits| digits.into_iter().map(i32::from).collect());
    Ok(Shape { state_digits, ..shape(&|x, y| weights[place(x, y)], 0) })
}
