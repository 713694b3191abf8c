use crate::{Brain, kinds, replies};

/// Black, which is to move, would make two threes on 7,9.
const THREES: &str = "7,7,1|0,0,2|7,8,1|0,2,2|8,9,1|0,4,2|9,9,1|0,6,2";

#[test]
fn it_starts_and_then_rule_2_is_renju() {
    assert_eq!(
        Brain::start("yxshowinfo|START 15 15").finish()[1..],
        ["MESSAGE INFO MAX_HASH_SIZE 20", "OK"]
    );
    assert_eq!(kinds("start 15 15|info rule 2|begin|yxshowinfo|begin"), "OK ERROR move");
    assert_eq!(
        kinds("start 20 10|turn 9,19|turn 19,9|start 9 x|start 9 9 9"),
        "OK ERROR move ERROR ERROR"
    );
}

#[test]
fn it_shows_blacks_forbidden_points() {
    let reply = |rule, stones: &str| {
        let script =
            format!("yxshowinfo|start 15 15|info rule {rule}|yxboard|{stones}|done|yxshowforbid");
        replies(&script)[1..].join("|")
    };
    assert_eq!(reply(2, THREES), "FORBID 0709.");
    assert_eq!(reply(2, &format!("{THREES}|14,14,1")), "FORBID 0709.");
    assert_eq!(reply(2, "7,7,2|0,0,1|7,8,2|0,2,1|8,9,2|0,4,1|9,9,2|0,6,1"), "FORBID 0709.");
    assert_eq!(reply(0, THREES), "FORBID .");
    assert_eq!(reply(2, ""), "FORBID .");
    assert_eq!(reply(2, "0,0,1|0,1,1|0,2,1|0,3,1|0,4,1"), "FORBID .");
    assert_eq!(reply(2, "0,0,1|0,0,2"), "ERROR 0,0 is already taken|FORBID .");
}

#[test]
fn it_shows_the_best_moves_at_each_depth() {
    let lines = Brain::start(
        "start 15 15|info timeout_turn 2000000|info max_node -1|info max_depth 2|info thread_num 1|\
         info hash_size 1024|yxboard|7,7,2|done|yxnbest 3",
    )
    .finish();
    for start in ["1. depth 1,", "3. depth 1,", "1. depth 2,", "3. depth 2,"] {
        assert!(
            lines.iter().any(|line| line.starts_with(&format!("MESSAGE {start}"))),
            "{lines:?}"
        );
    }
    let mark = lines.iter().rev().find_map(|line| line.strip_prefix("MESSAGE REALTIME BEST "));
    assert_eq!(mark, lines.last().map(String::as_str));
}

#[test]
fn the_best_move_is_for_the_side_that_is_next_and_is_named_as_on_the_screen() {
    // White, whichever owner it has, completes the top row.
    for [black, white] in [[1, 2], [2, 1]] {
        let rounds = (0..4).map(|n| format!("9,{n},{black}|0,{n},{white}|"));
        let stones = rounds.collect::<String>() + &format!("14,14,{black}");
        let lines = Brain::start(&format!("start 15 15|yxboard|{stones}|done|yxnbest 1")).finish();
        assert!(lines[1].ends_with("win in 1: e15") && lines.last().unwrap() == "0,4", "{lines:?}");
    }
}

#[test]
fn a_node_limit_ends_a_long_turn() {
    let script =
        "start 15 15|info timeout_turn 2000000|info max_node 500|yxboard|7,7,2|done|yxnbest 1";
    let lines = Brain::start(script).finish();
    let nodes = lines[lines.len() - 2].rsplit(", ").next().unwrap().split(' ').next().unwrap();
    assert!((400..600).contains(&nodes.parse().unwrap()), "{lines:?}");
}

#[test]
fn other_commands_are_passed_over_with_their_stones() {
    let others = "yxhashclear|yxstop|yxblock|1,1|2,2|done|yxblockreset|yxbalance 3|hello";
    assert_eq!(kinds(&format!("start 15 15|{others}|turn 1,1")), "OK UNKNOWN move");
}
