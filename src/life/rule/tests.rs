//! Rule spellings, grid suffixes and refusals.

use crate::life::geometry::Grid;
use crate::life::rule::{Rule, parse_rule_and_grid};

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
fn other_families_reach_gollys_spelling() {
    for (expected, texts) in [
        ("B2-a/S12", &["b2cekins12", "B2-a_S1ce2", "Just Friends"][..]),
        ("B3/S23", &["B3aceijknqry/S2aceikn3"]),
        ("B4aceikny/S5-ak", &["B4-jqrtwz/S5ceijnqry"]),
        ("B2/S34H", &["34/2h", "b2s34H"]),
        ("B013/S12V", &["B310/S21v"]),
        ("345/2/4", &["B2/S345/4", "B2/S345/C4", "g4b2s345", "star wars"]),
        ("12/2-a/5", &["B2-a/S12/5"]),
        ("34/2/4H", &["B2/S34/4H"]),
        ("MAPAB/+/w/3", &["MAPAB/+/w==/3"]),
        ("W110", &["w110"]),
        ("R5,C0,M1,S34..58,B34..45,NM", &["5,34,45,34,58", "r5,c2,m1,s34..58,b34..45,nm"]),
        ("R5,C0,S33-57,B34-45", &["R5,C2,S40-57,33-39,B34-45,NM"]),
        ("R2,C4,S,B4-6,8,N+", &["R2,C4,S,B8,4,5-6,N+"]),
        ("R5,C0,M1,S34..58,B34..45,NM:T10,40", &["Bosco:T0,40", "Bosco:T9,40"]),
    ] {
        texts.iter().chain([&expected]).for_each(|text| assert_eq!(canonical(text), expected));
    }
}

#[test]
fn presets_parse_by_name_and_all_rules_by_their_display() {
    for (name, _) in super::presets::PRESETS {
        let rule: Rule = name.parse().unwrap();
        assert_eq!(rule.to_string().parse::<Rule>().unwrap(), rule);
        assert_eq!(Rule::from_stored_text(&rule.to_stored_text()).unwrap(), rule);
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
        ("12/034/3", "cannot have B0"),
        ("2/3/257", "from 2 to 256"),
        ("B2q/S", "a letter that it does not have"),
        ("B2-/S", "a letter that it does not have"),
        ("B2a/S3H", "not for hexagonal"),
        ("B7/S3H", "0 to 6"),
        ("B5/S1V", "run to 4"),
        ("MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7o", "86, 22 or 6"),
        ("B4/S345L", "triangular"),
        ("R501,C0,M1,S5..9,B6..7,NM", "at most 500"),
        ("R51,C0,S5,B6,NG", "at most 50"),
        ("R251,C0,S5,B6,NL", "at most 250"),
        ("R2,C0,M1,S5..9,B6..7,NQ", "after N comes"),
        ("R2,C0,S5,B6,N@ABC", "r(r+1)"),
        ("R1,C0,S5,B6,N@AZ", "hexadecimal"),
        ("R1,C0,S5,B6,NW1234", "weights"),
        ("R1,C3,S5,B6,NW111111111,01", "one digit for each state"),
        ("R1,C0,S5,B9,NW111191111", "at most the number of cells"),
        ("R2,C0,M0,S5..25,B6..7,NM", "at most the number of cells"),
        ("R2,C0,M1,S9..5,B6..7,NM", "in order"),
        ("R2,C0,M1,S5..9", "write it like"),
        ("R2,C300,S5,B6", "256 states"),
        ("Bosco:K40,40", "twisted edge"),
        ("W111", "must be even"),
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
