//! Rule spellings, grid suffixes and refusals.

use crate::life::geometry::Grid;
use crate::life::rule::{PRESETS, Rule, parse_rule_and_grid};

fn canonical(text: &str) -> String {
    let (rule, grid) = parse_rule_and_grid(text).unwrap_or_else(|error| panic!("{text}: {error}"));
    format!("{rule}{}", grid.unwrap_or_default())
}

#[test]
fn every_spelling_reaches_the_canonical_form() {
    let spellings: [(&str, &[&str]); 9] = [
        ("B3/S23", &["b3s23", "S23/B3", "s32b33", "B3/23", "3/S23", "23/B3", "23/3", "B3_S23"]),
        ("B3/S23", &[" B3 / S23 ", "LIFE", "Conway's Life", "LifeHistory", "23/3/2", "B3/S23/C2"]),
        ("B37/S23", &["DryLife", "dry life", "DryLifeHistory", "B37/S23Super"]),
        ("B34/S34", &["34 Life", "3-4 Life"]),
        ("B2/S", &["/2", "B2", "b2/", "b2s", "S/B2", "seeds"]),
        ("B/S23", &["S23", "23/", "bs23"]),
        ("B36/S23", &["highlife", "B36/S23History"]),
        ("B3678/S34678", &["Day & Night", "DayAndNight", "day-night"]),
        ("B0123478/S01234678", &["01234678/0123478"]),
    ];
    for (expected, texts) in spellings {
        for text in texts {
            assert_eq!(canonical(text), expected, "{text}");
        }
    }
}

#[test]
fn presets_parse_by_name_and_all_rules_by_their_display() {
    for (name, rule) in PRESETS {
        assert_eq!(name.parse::<Rule>().unwrap(), rule);
    }
    for (name, counts) in super::aliases::ALIASES {
        assert_eq!(canonical(name), counts.to_uppercase());
    }
    for mask in 0..512 {
        let rule = Rule::from_masks(mask, mask * 37 + 5);
        assert_eq!(rule.to_string().parse::<Rule>().unwrap(), rule);
    }
}

#[test]
fn grid_suffixes() {
    for (text, expected) in [
        ("t30", ":T30,30"),
        ("p30, 20", ":P30,20"),
        ("T0,20", ":T0,20"),
        ("P30,0", ":P30,0"),
        ("T30,20-2", ":T30,20-2"),
        ("T10+13,8", ":T10+3,8"),
        ("T10-13,8", ":T10-3,8"),
        ("T10+10,8", ":T10,8"),
        ("k40,30", ":K40,30*"),
        ("K40*+7,30", ":K40*+1,30"),
        ("K40*+80,30", ":K40*,30"),
        ("K40,31*+1", ":K40,31*"),
        ("C9", ":C9,9"),
        ("s30", ":S30"),
    ] {
        assert_eq!(canonical(&format!("Life:{text}")), format!("B3/S23{expected}"));
    }
    assert_eq!(parse_rule_and_grid("Life").unwrap().1, None);
    assert_eq!(parse_rule_and_grid("Life:T0,0").unwrap().1, Some(Grid::PLANE));
    assert!("Life:T9".parse::<Rule>().unwrap_err().to_string().contains(":T9"));
}

#[test]
fn refusals_name_their_cause() {
    for (text, cause) in [
        ("12/34/3", "Generations"),
        ("B2/S/C3", "Generations"),
        ("g4b2s345", "Generations"),
        ("B3/S2-i34q", "isotropic"),
        ("b2ces12", "isotropic"),
        ("MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7o", "MAP"),
        ("B24/S35H", "hexagonal"),
        ("B1/S1V", "von Neumann"),
        ("B4/S345L", "triangular"),
        ("R2,C0,M1,S5..9,B6..7,NM", "Larger than Life"),
        ("W110", "Wolfram"),
        ("Banks-I", "rule table"),
        ("LifeInvestigator", "rule table"),
        ("B39/S23", "0 to 8"),
        ("B3/B23", "not a valid rule"),
        ("23", "not a valid rule"),
        ("", "not a valid rule"),
        ("Life:K9*,9*", "not a valid grid"),
        ("Life:K8*,8+1", "not a valid grid"),
        ("Life:C9,0", "both of its sizes"),
        ("Life:S9,8", "as wide as it is tall"),
        ("Life:T9+1,9+1", "shift"),
        ("Life:P9+1,9", "shift"),
        ("Life:T0+1,9", "shift"),
        ("Life:T9999999999,9", "at most"),
        ("Life:T-9,9", "not a valid grid"),
        ("Life:é", "not a valid grid"),
    ] {
        let message = parse_rule_and_grid(text).unwrap_err().to_string();
        assert!(message.contains(cause), "{text}: {message}");
    }
}
