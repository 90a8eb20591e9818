//! What a table's text means, and how a broken one is refused.

use crate::life::rule::{Rule, RuleKind};

const HEAD: &str = "@RULE T\n@TABLE\nn_states:4\nneighborhood:vonNeumann\nsymmetries:rotate4\n";

fn table(text: &str) -> Result<Rule, String> {
    Rule::from_table("T", text, 1).map_err(|error| error.to_string())
}

/// Returns the next state, given those of the middle, north, east, south and west cells.
fn next(rule: &Rule, cells: [usize; 5]) -> u32 {
    let RuleKind::Table(tree) = rule.kind() else { panic!("{rule} is no table") };
    let places = [(0, 0), (0, -1), (1, 0), (0, 1), (-1, 0)];
    tree.offsets().enumerate().fold(tree.root, |node, (level, at)| {
        tree.entries(level, node)[cells[places.iter().position(|&it| it == (at.x, at.y)).unwrap()]]
    })
}

#[test]
fn the_first_line_wins_and_bound_values_go_in_their_listed_order() {
    let lines = "020003\nvar b={3,2}\nvar a={1,b}\n0,2,0,0,0,1\n0,a,b,0,b,a\n1 a 1 1 a 2 # bound\n";
    let rule = table(&format!("{HEAD}{lines}")).unwrap();
    assert_eq!(next(&rule, [0, 0, 0, 2, 0]), 3);
    assert_eq!(next(&rule, [0, 2, 1, 2, 0]), 1);
    assert_eq!(next(&rule, [0, 1, 2, 0, 3]), 0);
    assert_eq!([next(&rule, [1, 3, 1, 1, 3]), next(&rule, [1, 3, 1, 1, 2])], [2, 1]);
    let tied = table(&format!("{HEAD}var a={{3,1}}\nvar b={{1,3}}\n0,a,0,b,0,a\n")).unwrap();
    assert_eq!(next(&tied, [0, 1, 0, 3, 0]), 3);
}

#[test]
fn comments_icons_and_line_endings_make_no_difference() {
    let clean = format!("{HEAD}010002\n@COLORS\n0 0 0 200 100 0\n3 1 2 3 gold\n9 9 9 9\n");
    let rule = table(&clean).unwrap();
    let messy =
        clean.replace("@TABLE", "Some prose.\n\n@TABLE # here").replace("010002", "  010002 ");
    for ending in ["\r\n", "\r"] {
        assert_eq!(table(&(messy.replace('\n', ending) + "@ICONS")), Ok(rule.clone()));
    }
    let colours = [1, 2, 3].map(|state| rule.colour_of(state).unwrap());
    assert_eq!(colours, [[0, 0, 0], [100, 50, 0], [1, 2, 3]]);
    assert_ne!(table(&clean.replace("010002", "010003")), Ok(rule));
    assert_eq!(Rule::from_table("Life", &clean, 1).unwrap().to_string(), "Life-table");
}

#[test]
fn faults_are_given_with_their_line() {
    let tree = "@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=2\n";
    for (text, cause) in [
        ("@RULE T\n@COLORS\n".into(), "no @TABLE or @TREE"),
        (HEAD.replace(":4", ":300"), "line 3: n_states must be from 2 to 256"),
        (HEAD.replace("vonNeumann", "Margolus"), "line 4: the neighborhood `Margolus`"),
        (HEAD.replace("rotate4", "rotate8"), "line 5: vonNeumann has no symmetry `rotate8`"),
        (HEAD.replace("symmetries:rotate4", ""), "line 2: `symmetries:` is missing"),
        (format!("{HEAD}0,1,2,3,4,0"), "line 6: a state must be from 0 to 3"),
        (format!("{HEAD}\n0,1,2,3"), "line 7: a transition needs 6 entries, not 4"),
        (format!("{HEAD}0,q,0,0,0,1"), "line 6: `q` is neither"),
        (format!("{HEAD}var a={{}}"), "line 6: a variable needs its states"),
        (format!("{HEAD}var a={{1,2}}\n0,1,1,1,1,a"), "line 7: the new state `a` is not among"),
        (format!("{tree}1 0 1"), "line 4: num_nodes is 2, but 1 follow"),
        (format!("{tree}1 0 2\n2 0 0"), "line 5: a state must be"),
        (format!("{tree}1 0 1\n2 0 1"), "line 6: each entry must be an earlier node"),
        (format!("{tree}1 0 1\n2 0"), "line 6: a node needs 2 entries"),
        (format!("{tree}1 0 1\n2 0 0"), "line 6: the last node is the root"),
    ] {
        let message = table(&text).unwrap_err();
        assert!(message.contains(cause), "{text}: {message}");
    }
}

#[test]
fn a_table_that_would_explode_is_refused_by_its_limit() {
    let all = Vec::from_iter((0..256).map(|state| state.to_string())).join(",");
    let head =
        format!("@TABLE\nn_states:256\nneighborhood:Moore\nsymmetries:permute\nvar a={{{all}}}\n")
            + &String::from_iter("bcdefgh".chars().map(|name| format!("var {name}={{a}}\n")));
    let bound = table(&format!("{head}0,a,a,b,b,c,c,d,d,1")).unwrap_err();
    assert!(bound.contains("limit of 2^20"), "{bound}");
    let pairs = (1..200).map(|state| format!("0,{state},{},a,b,c,d,e,f,{state}\n", state + 7));
    let entangled = table(&(head + &String::from_iter(pairs))).unwrap_err();
    assert!(entangled.contains("limit of 60 million steps"), "{entangled}");
}

#[test]
fn the_built_in_tables_are_small_circuits() {
    for (name, most) in [("WireWorld", 70), ("Cyclic14", 210), ("Langtons-Ant", 210)] {
        let operations = name.parse::<Rule>().unwrap().table_circuit().unwrap().operations();
        assert!(operations <= most, "{name} takes {operations} operations");
    }
}

#[test]
fn a_large_table_gets_no_circuit() {
    assert!(crate::testing::reference::random_rules::large_table().rule.table_circuit().is_none());
}
