//! Random edits beside a plain model are in `kinarow-record`, where they also go through SGF.

use kinarow_core::{
    Board, Cell, EndedBy, Ending, GameTree, Outcome, PlayError, Player, Rules, Seat, Step,
    StepError,
};

fn steps(text: &str) -> Vec<Step> {
    text.split_whitespace().map(|step| step.parse().unwrap()).collect()
}

fn tree_of(lines: &[&str]) -> GameTree {
    let mut tree = GameTree::new(Rules::GOMOKU);
    lines.iter().for_each(|line| tree.go_to(steps(line)).unwrap());
    tree
}

const RESIGNED: Ending =
    Ending { claim: Outcome::Win(Player::First), ended_by: Some(EndedBy::Resignation) };

#[test]
fn a_refused_line_changes_nothing() {
    let mut tree = tree_of(&["h8 i9", "h8 h9"]);
    let before = tree.clone();
    let taken = Err(StepError::Play(PlayError::Taken(Cell::new(7, 7))));
    assert_eq!(tree.go_to(steps("h8 i9 a1 a2 h8")), taken);
    assert_eq!(tree.add_variation(steps("a1 h8")), taken);
    assert_eq!(tree.overwrite(Cell::new(7, 7)), taken);
    assert_eq!(tree, before);
}

#[test]
fn a_move_after_an_ending_is_analysis_until_it_is_promoted() {
    let mut tree = tree_of(&["h8 i9"]);
    tree.set_ending(Some(RESIGNED));
    assert_eq!(tree.sentence().brief(["Black", "White"]).to_string(), "Black wins by resignation");
    tree.play(Cell::new(0, 0)).unwrap();
    assert_eq!((tree.last().path(), tree.last().ending()), (steps("h8 i9"), Some(RESIGNED)));
    tree.promote();
    assert_eq!((tree.last().path(), tree.last().ending()), (steps("h8 i9 a1"), None));
    tree.delete();
    assert_eq!(tree.last().ending(), Some(RESIGNED));
}

#[test]
fn a_seat_takes_back_its_own_last_step_and_all_since() {
    let mut tree = tree_of(&["h8 i9 j10"]);
    assert_eq!(tree.take_back(Seat::Other), steps("i9").pop());
    assert_eq!((tree.take_back(Seat::Other), tree.path()), (None, steps("h8")));
    tree.overwrite(Cell::new(0, 0)).unwrap();
    assert_eq!((tree.root().preorder().count(), tree.last().path()), (3, steps("h8 a1")));
}

#[test]
fn a_line_of_any_depth_and_a_fan_of_any_width_need_no_recursion() {
    let rules: Rules = "400x400,k=401".parse().unwrap();
    let (mut deep, mut wide) = (GameTree::new(rules), GameTree::new(rules));
    for cell in rules.size().cells().take(100_000) {
        deep.play(cell).unwrap();
        wide.add_variation([cell]).unwrap();
    }
    assert_eq!((deep.board().stone_count(), wide.children().count()), (100_000, 100_000));
    #[cfg(feature = "serde")]
    for tree in [&deep, &wide] {
        let copy: GameTree = serde_json::from_str(&serde_json::to_string(tree).unwrap()).unwrap();
        assert!(copy == *tree);
    }
    deep.back_to(1);
    deep.delete();
    assert_eq!(deep, GameTree::new(rules));
}

#[cfg(feature = "serde")]
mod stored {
    use super::*;
    use kinarow_core::{Mark, Opening};

    const SAVED: &str = include_str!("../saved/tree-1.json");

    #[test]
    fn version_1_opens() {
        let mut tree = GameTree::new(Rules::RENJU).with_opening(Opening::Swap2).unwrap();
        tree.set_comment(Some("a club game"));
        tree.go_to(steps("h8 i9 j6 white i7")).unwrap();
        tree.set_ending(Some(RESIGNED));
        tree.go_to(steps("h8 h9")).unwrap();
        tree.set_mark(Some(Mark::Interesting));
        tree.properties_mut().push_str("LB[aa:A]");
        assert_eq!(serde_json::from_str::<GameTree>(SAVED).unwrap(), tree);
    }

    #[test]
    fn a_damaged_tree_is_refused_by_its_place() {
        for (old, new, cause) in [
            (r#""version": 1"#, r#""version": 2"#, "needs a newer kinarow"),
            (r#"[3, "j6"]"#, r#"[3, "h8"]"#, "node 3 (h8): h8 is already taken"),
            (r#"[3, "j6"]"#, r#"[9, "j6"]"#, "node 3 (j6): no node is above depth 9"),
            (r#""length": 5"#, r#""length": 6"#, "longer than the tree"),
            ("[6, {", "[7, {", "node 7 has no node"),
        ] {
            let error = serde_json::from_str::<GameTree>(&SAVED.replace(old, new)).unwrap_err();
            assert!(error.to_string().contains(cause), "{error}");
        }
    }
}
