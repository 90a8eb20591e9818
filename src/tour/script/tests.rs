use super::{Script, forum_post};
use crate::life::geometry::{CellPos, Point};
use crate::life::pattern::Pattern;
use crate::session::Speed;
use crate::tour::{CameraTarget, SavedCamera, Tour};
use std::sync::Arc;

/// The box is 10x4, so its top left is (-5, -2).
fn post(script: &str) -> Pattern {
    format!("x = 10, y = 4, rule = B3/S23\n3o3$9bo!{script}").parse().unwrap()
}

fn tour(script: &str) -> Tour {
    let pattern = post(script);
    Script::of(&pattern).unwrap().tour(Arc::new(pattern.into()))
}

fn at(x: f64, y: f64, zoom: f64) -> CameraTarget {
    CameraTarget::At(SavedCamera { centre: Point::default().moved([x, y]), height: 800.0 / zoom })
}

#[test]
fn a_script_is_found_wherever_posts_put_it() {
    for script in [
        "\n#C [[ X 3 Y -2 ZOOM 8 GPS 20 STEP 2 ]]",
        " #C [[ X 3 Y -2 ZOOM 8 GPS 20 STEP 2 ]]",
        "[[ X 3 Y -2 Z 8 ]] [[ GPS 20 STEP 2 ]]",
        "\r\n\r\n[[ X 3\r\nY -2 ZOOM 16/2\r\n]]\r\n#C a 5\" gun [[ GPS 20 STEP 2 ]]",
        "\n#C [[ X 3 Y -2\n#C ZOOM 8 GPS 20 STEP 2 ]] and ZOOM 1 is prose",
    ] {
        let found = Script::of(&post(script)).unwrap();
        assert_eq!(
            (found.first_target(), found.first_speed()),
            (at(3.0, -2.0, 8.0), Speed::Limited(40.0)),
            "{script}"
        );
        assert!(
            !found.needs_tour() && !found.starts_running && found.notice().is_none(),
            "{script}"
        );
    }
    assert!(Script::of(&post("\n#C See [[Blinker]] and ZOOM 4.")).is_none());
}

#[test]
fn other_commands_are_listed_and_their_arguments_do_nothing() {
    let script = "[[ THEME 6 COLOR LABEL Green LINEAR X 9 TITLE \"Hello\" GRID OFF ZOOM fast GPS 0 ZOOM -4 THEME Book AUTOSTART STOP 90 ]]";
    let found = Script::of(&post(script)).unwrap();
    assert_eq!(found.passed_over, ["THEME", "COLOR", "LINEAR", "TITLE", "GRID", "ZOOM", "GPS"]);
    assert_eq!((found.first_target(), found.length), (at(0.0, 0.0, 0.25), Some(90)));
    assert!(found.starts_running && found.needs_tour() && !found.has_waypoints());
}

#[test]
fn waypoints_become_stops_that_keep_what_they_do_not_set() {
    let tour = tour(
        "[[ ZOOM 4 GPS 10 \"One\" PAUSE 2 X 5 T 30 ZOOM 8 \"Two\\nlines\" T 90 GPS 30 STOP 120 ]]",
    );
    let stops = tour.stops.iter().map(|it| {
        (
            it.bookmark.generation,
            it.end(),
            it.narration.seconds,
            it.display.target,
            &*it.narration.caption,
        )
    });
    let expected = [
        (0, 0, 0.0, at(0.0, 0.0, 4.0), "One"),
        (0, 0, 2.0, at(5.0, 0.0, 4.0), "One"),
        (0, 30, 3.0, at(5.0, 0.0, 8.0), "Two\nlines"),
        (30, 90, 2.0, at(5.0, 0.0, 8.0), "Two\nlines"),
        (90, 120, 1.0, at(5.0, 0.0, 8.0), "Two\nlines"),
    ];
    assert_eq!(Vec::from_iter(stops), expected);
}

#[test]
fn labels_are_placed_from_the_top_left_and_come_and_go() {
    let tour = tour("[[ LABEL 1 0 4 \"Row ]]\" LABELT 60 119 0 LABEL 9 3 4 FIXED \"Dot\" ]]");
    let row = ("Row ]]".to_owned(), CellPos::new(-4, -2));
    let dot = ("Dot".to_owned(), CellPos::new(4, 1));
    let stops =
        tour.stops.iter().map(|stop| (stop.bookmark.generation, stop.display.labels.to_vec()));
    assert_eq!(
        Vec::from_iter(stops),
        [(0, vec![row.clone()]), (60, vec![row.clone(), dot]), (120, vec![row])]
    );
}

#[test]
fn a_post_shows_the_same_view_and_replaces_an_older_script() {
    for (zoom, rate) in [(12.5, 20.0), (0.25, 600.0)] {
        let mut pattern = post("\n#C Kept.\n#C [[ ZOOM 2\n#C THEME 3 ]]");
        pattern.cells = pattern.cells.translated(CellPos::new(1000, -70));
        let text =
            forum_post(pattern, Point::default().moved([1007.0, -73.0]), zoom, rate, true).unwrap();
        assert!(text.starts_with("#C Kept.\nx = 10") && text.ends_with("AUTOSTART ]]\n"), "{text}");
        let found = Script::of(&text.parse().unwrap()).unwrap();
        assert_eq!(
            (found.first_target(), found.first_speed()),
            (at(7.0, -3.0, zoom), Speed::Limited(rate))
        );
        assert!(found.notice().is_none());
    }
    let walled: Pattern =
        "#CXRLE Pos=2,2\nx = 3, y = 1, rule = WireWorld:P12,12\nABC!".parse().unwrap();
    let again: Pattern =
        forum_post(walled.clone(), Point::default(), 4.0, 9.0, false).unwrap().parse().unwrap();
    assert_eq!((&again.cells, &again.rule), (&walled.cells, &walled.rule));
    assert!(Script::of(&again).is_some());
}
