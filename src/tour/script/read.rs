//! Reads the commands of a script.

use super::model::{Arrival, Label, Script, Waypoint};
use super::tokens::{Token, sections};
use crate::io::printable::excerpt;
use crate::life::geometry::Point;
use crate::life::pattern::Pattern;
use crate::tour::model::{MAX_LABELS, MAX_SECONDS, MAX_TEXT_LENGTH};
use std::ops::RangeInclusive;

const MAX_WAYPOINTS: usize = 1000;
const MAX_PASSED_OVER: usize = 100;

/// Offsets and generations up to this size are exact as floats.
const LARGEST: f64 = 1e15;

/// The camera rests on each point of interest for this many seconds.
const VISIT_SECONDS: f64 = 4.0;

/// The next token after one of these is its argument, even if it is the name of a command.
const WITH_NAMED_ARGUMENT: [&str; 6] = ["COLOR", "COLOUR", "LINEAR", "BEZIER", "THEME", "TITLE"];

/// These words only qualify a command.
const QUALIFIERS: [&str; 4] = ["OFF", "FIXED", "ALL", "INITIAL"];

struct Reader<'a> {
    script: Script,
    rest: &'a [Token<'a>],
    label_ages: RangeInclusive<u64>,
}

impl Script {
    /// Returns `None` if the pattern's comments have no script.
    pub fn of(pattern: &Pattern) -> Option<Self> {
        let sections = sections(&pattern.notes.comments);
        let script = Self {
            frame: pattern
                .movable_box
                .filter(|it| it.width > 0 && it.height > 0)
                .or(pattern.cells.bounds())?,
            waypoints: vec![Waypoint::default()],
            labels: Vec::new(),
            starts_running: false,
            length: None,
            passed_over: Vec::new(),
        };
        let mut reader = Reader { script, rest: &[], label_ages: 0..=u64::MAX };
        for section in &sections {
            reader.rest = &section.tokens;
            reader.read_commands();
        }
        (!sections.is_empty()).then_some(reader.script)
    }
}

fn unescaped(text: &str) -> String {
    text.replace("\\n", "\n").replace("\\\"", "\"").chars().take(MAX_TEXT_LENGTH).collect()
}

impl Reader<'_> {
    fn read_commands(&mut self) {
        while let Some(&token) = self.rest.split_off_first() {
            match token {
                Token::Text(text) => self.waypoint().caption = unescaped(text),
                Token::Word(word) => {
                    let is_command = word.starts_with(|c: char| c.is_ascii_uppercase())
                        && !word.contains(char::is_lowercase)
                        && !QUALIFIERS.contains(&word);
                    if is_command && self.follow(word).is_none() {
                        self.pass_over(word);
                    }
                }
            }
        }
    }

    fn pass_over(&mut self, command: &str) {
        if WITH_NAMED_ARGUMENT.contains(&command) {
            self.rest.split_off_first();
        }
        let (name, list) = (excerpt(command), &mut self.script.passed_over);
        if list.len() < MAX_PASSED_OVER && !list.contains(&name) {
            list.push(name);
        }
    }

    /// Returns `None` if the command is unknown, or its arguments make no sense.
    fn follow(&mut self, command: &str) -> Option<()> {
        match command {
            "X" => self.waypoint().offset[0] = self.number(-LARGEST..=LARGEST)?,
            "Y" => self.waypoint().offset[1] = self.number(-LARGEST..=LARGEST)?,
            "ZOOM" | "Z" => self.waypoint().zoom = Some(self.zoom()?),
            "GPS" => self.waypoint().steps_per_second = self.number(1.0..=1000.0)?,
            "STEP" => self.waypoint().step = self.number(1.0..=1e9)?,
            "AUTOSTART" => self.script.starts_running = !self.takes("OFF"),
            "AUTOFIT" | "TRACK" | "TRACKBOX" | "TRACKLOOP" => {
                self.waypoint().follows = !self.takes("OFF")
            }
            "STOP" if self.takes("OFF") => self.script.length = None,
            "STOP" => self.script.length = Some(self.generation()?),
            "T" => {
                let generation = self.generation()?;
                // A waypoint at the start says how the pattern opens.
                if generation > 0 || self.script.has_waypoints() {
                    self.add_waypoint(Arrival::Generation(generation))?;
                }
            }
            "PAUSE" => {
                let seconds = self.number(0.0..=MAX_SECONDS)?;
                self.add_waypoint(Arrival::Pause(seconds))?;
            }
            "POI" => self.add_waypoint(Arrival::Pause(VISIT_SECONDS))?,
            "LABEL" => self.add_label()?,
            "LABELT" if self.takes("ALL") => self.label_ages = 0..=u64::MAX,
            "LABELT" => self.label_ages = self.generation()?..=self.generation()?,
            _ => return None,
        }
        Some(())
    }

    fn waypoint(&mut self) -> &mut Waypoint {
        self.script.waypoints.last_mut().expect("the first waypoint is always there")
    }

    fn add_waypoint(&mut self, arrival: Arrival) -> Option<()> {
        let next = Waypoint { arrival, ..self.waypoint().clone() };
        (self.script.waypoints.len() < MAX_WAYPOINTS).then(|| self.script.waypoints.push(next))
    }

    fn add_label(&mut self) -> Option<()> {
        let offset = [self.number(-LARGEST..=LARGEST)?, self.number(-LARGEST..=LARGEST)?];
        // The zoom is the one at which LifeViewer draws the text at its full size.
        self.zoom()?;
        self.takes("FIXED");
        let Token::Text(text) = *self.rest.first()? else { return None };
        self.rest = &self.rest[1..];
        let at = Point::corner_of(self.script.frame.top_left()).moved(offset);
        let label = Label { text: unescaped(text), at, ages: self.label_ages.clone() };
        (self.script.labels.len() < MAX_LABELS).then(|| self.script.labels.push(label))
    }

    fn takes(&mut self, word: &str) -> bool {
        let is_next = self.rest.first() == Some(&Token::Word(word));
        self.rest = &self.rest[usize::from(is_next)..];
        is_next
    }

    /// Takes a decimal number, or a fraction such as `1/4`.
    fn number(&mut self, limits: RangeInclusive<f64>) -> Option<f64> {
        let Token::Word(word) = *self.rest.first()? else { return None };
        let (top, bottom) = word.split_once('/').unwrap_or((word, "1"));
        let number = top.parse::<f64>().ok()? / bottom.parse::<f64>().ok()?;
        self.rest = &self.rest[1..];
        limits.contains(&number).then_some(number)
    }

    fn generation(&mut self) -> Option<u64> {
        self.number(0.0..=LARGEST).map(|number| number as u64)
    }

    /// A zoom of -4 means four cells to a point.
    fn zoom(&mut self) -> Option<f64> {
        let zoom = self.number(-1e9..=1000.0)?;
        Some(if zoom < 0.0 { -1.0 / zoom } else { zoom })
            .filter(|zoom| (1e-9..=1000.0).contains(zoom))
    }
}
