//! The catalogue is complete, and agrees with its files and its claims.

use super::claims::{Behaviour, claim_tables, claims};
use crate::io::library::{PatternKind, entries, find};
use crate::life::geometry::CellPos;
use crate::life::rule::Rule;
use std::collections::BTreeSet;
use std::fs;

#[test]
fn every_kind_is_stocked_and_listed_in_order() {
    assert!(entries().len() >= 64);
    let mut listed: Vec<_> = entries().iter().map(|entry| entry.kind.label()).collect();
    listed.dedup();
    assert_eq!(listed, PatternKind::ALL.map(PatternKind::label));
}

#[test]
fn files_and_entries_match() {
    let folder = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/patterns")).unwrap();
    let files: BTreeSet<_> =
        folder.map(|file| file.unwrap().file_name().into_string().unwrap()).collect();
    assert_eq!(files, entries().iter().map(|entry| format!("{}.rle", entry.name)).collect());
}

#[test]
fn entries_are_well_formed() {
    for entry in entries() {
        let name = &entry.name;
        assert!(name.chars().all(|letter| matches!(letter, 'a'..='z' | '0'..='9' | '-')), "{name}");
        assert!(entry.description.ends_with('.') && !entry.description.contains('\n'), "{name}");
        assert!(entry.speed >= 1.0, "{name}");
        assert!(entry.year.is_none() || entry.discoverer.is_some(), "{name}");
        assert_eq!(
            entry.pattern().rule == Rule::LIFE,
            entry.kind != PatternKind::OtherRule,
            "{name}"
        );
    }
}

#[test]
fn a_pattern_carries_its_notes() {
    let entry = find("gosper-glider-gun").unwrap();
    let notes = entry.pattern().notes;
    assert_eq!(notes.name.as_deref(), Some("Gosper glider gun"));
    assert_eq!(notes.author.as_deref(), Some("Bill Gosper"));
    assert_eq!(notes.comments, [entry.description.as_str()]);
}

#[test]
fn claims_suit_their_kinds() {
    const STILL: CellPos = CellPos::new(0, 0);
    for (entry, claim) in claims() {
        let kind = match claim.behaviour {
            _ if entry.kind == PatternKind::OtherRule => continue,
            Behaviour::Repeats { period: 1, shift: STILL } => PatternKind::StillLife,
            Behaviour::Repeats { shift: STILL, .. } => PatternKind::Oscillator,
            Behaviour::Repeats { .. } => PatternKind::Spaceship,
            Behaviour::Settles { .. } => PatternKind::Methuselah,
            Behaviour::Grows { shift: Some(STILL), .. } => PatternKind::Gun,
            Behaviour::Grows { shift: Some(_), .. } => PatternKind::Puffer,
            Behaviour::Grows { .. } | Behaviour::Accelerates { .. } => PatternKind::InfiniteGrowth,
            Behaviour::Cycles { .. } | Behaviour::Computes { .. } | Behaviour::Adds { .. } => {
                PatternKind::Logic
            }
            Behaviour::Copies { .. } | Behaviour::Reaches { .. } => PatternKind::OtherRule,
        };
        assert_eq!(entry.kind, kind, "{}", entry.name);
    }
}

#[test]
fn every_figure_in_a_description_is_claimed() {
    fn figures(text: &str) -> BTreeSet<&str> {
        text.split(|letter: char| !letter.is_ascii_digit()).filter(|run| !run.is_empty()).collect()
    }
    for (entry, claim) in claim_tables() {
        let claim = claim.to_string();
        let unclaimed = &figures(&entry.description) - &figures(&claim);
        assert!(unclaimed.is_empty(), "{} quotes {unclaimed:?}", entry.name);
    }
}
