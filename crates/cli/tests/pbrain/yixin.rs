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
        kinds("start 20 10|turn 19,9|turn 9,19|start 9 x|start 9 9 9"),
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
    let others = "yxhashclear|yxstop|yxblockpath|1,1|2,2|done|yxblockreset|yxdraw|hello";
    assert_eq!(kinds(&format!("start 15 15|{others}|turn 1,1")), "OK UNKNOWN move");
}

/// What it writes after `OK`, less the word `MESSAGE` and the opening's name.
fn messages(script: &str) -> Vec<String> {
    let lines =
        Brain::start(&format!("info timeout_turn 100|info rule 4|start 15|{script}")).finish();
    let bare = |line: &String| line.replace("MESSAGE SWAP2 ", "").replace("MESSAGE SOOSORV ", "");
    lines[1..].iter().map(bare).collect()
}

#[test]
fn it_takes_the_flag_that_it_gets_on_windows() {
    let mut program = std::process::Command::new(env!("CARGO_BIN_EXE_pbrain-kinarow"));
    assert!(program.arg("--force-utf8").output().unwrap().status.success());
}

#[test]
fn it_answers_each_step_of_swap2() {
    let first = messages("yxswap2step1");
    assert!(first.iter().map(|line| &line[..6]).eq(["MOVE1 ", "MOVE2 ", "MOVE3 "]), "{first:?}");
    assert_eq!(messages("yxboard|7,7,2|0,0,1|7,8,2|done|yxswap2step2"), ["SWAP1 YES"]);
    assert_eq!(messages("yxboard|0,0,2|7,7,1|0,14,2|7,8,1|14,0,2|done|yxswap2step3"), ["SWAP2 NO"]);
    assert_eq!(messages("yxswap2step2"), ["ERROR step 2 takes 3 stones, not 0", "-1,-1"]);
}

#[test]
fn it_answers_each_step_of_soosyrv() {
    let (three, four) = ("7,7|6,7|6,8", "7,7|6,7|6,8|0,0");
    assert_eq!(messages("yxsoosorvstep1")[0], "MOVE1 7 7");
    assert!(messages(&format!("yxsoosorvstep2|{three}|done"))[0].starts_with("SWAP1 "));
    let fourth = messages(&format!("yxsoosorvstep3|{three}|done"));
    assert!(fourth[0].starts_with("MOVE4 ") && fourth[0].split(' ').count() == 4, "{fourth:?}");
    assert_eq!(messages(&format!("yxsoosorvstep4 1|{four}|done")), ["SWAP2 NO"]);
    let offers = messages(&format!("yxsoosorvstep5 3|{four}|done"));
    assert_eq!((offers.len(), &*offers[0], &*offers[4]), (5, "MOVE5 REFRESH", "MOVE5 DONE"));
    assert_eq!(messages(&format!("yxsoosorvstep6|{four}|7,8|14,14|done")), ["MOVE5C 14 14"]);
    assert_eq!(messages("yxsoosorvstep6|7,7|6,7|5,7|8,7|6,6|6,8|done"), ["MOVE5C 6 6"]);
    assert!(messages(&format!("yxsoosorvstep5 9|{four}|done"))[0].contains("from 1 to 8"));
}

#[test]
fn a_barred_point_leaves_its_symmetric_twin() {
    let open_four = "start 14|board|5,6,1|0,0,2|6,6,1|13,0,2|7,6,1|0,13,2|8,6,1|13,13,2|done";
    for (barred, twin) in [("4,6", "9,6"), ("9,6", "4,6")] {
        assert_eq!(replies(&format!("yxblock|{barred}|done|{open_four}"))[1], twin);
    }
}

#[test]
fn a_barred_point_is_not_played_until_it_is_freed() {
    let four = "start 15|board|0,0,1|9,0,2|0,1,1|9,2,2|0,2,1|9,4,2|0,3,1|9,6,2|done";
    let moves = replies(&format!(
        "yxblock|0,4|done|{four}|yxblockundo|0,4|done|{four}|yxblock|0,4|done|yxblockreset|{four}"
    ));
    assert!(
        moves[1] != "0,4" && moves[1].contains(',') && moves[3] == "0,4" && moves[5] == "0,4",
        "{moves:?}"
    );
    let others = (0..225)
        .filter(|&point| point != 200)
        .map(|point| format!("{},{}|", point / 15, point % 15));
    assert_eq!(replies(&format!("yxblock|{}done|{four}", others.collect::<String>()))[1], "13,5");
}

#[test]
fn every_request_that_it_waits_on_gets_a_point() {
    let ask = |stones: &str, request| {
        replies(&format!("yxshowinfo|start 15|yxboard|{stones}|done|{request}")).pop().unwrap()
    };
    for (request, points) in
        [("yxbalanceone 0", 1), ("yxbalancetwo 0", 2), ("yxsearchdefend", 1), ("yxnbest 0", 1)]
    {
        assert_eq!(ask("7,7,2", request).matches(',').count(), points, "{request}");
        assert_eq!(ask("0,0,2|0,1,2|0,2,2|0,3,2|0,4,2", request), "-1,-1", "{request}");
    }
}

#[test]
fn win_rates_go_only_to_the_fork_that_asks_for_them() {
    let infos = |detail| {
        let script = format!(
            "info show_detail {detail}|yxshowinfo|start 15|board|0,0,1|0,1,1|0,2,1|0,3,1|done"
        );
        Vec::from_iter(replies(&script).iter().filter_map(|line| line.strip_prefix("INFO ")))
            .join("|")
    };
    assert_eq!(infos(3), "PV 0|NUMPV 1|DEPTH 0|EVAL +M1|WINRATE 1.000|BESTLINE 0,4|PV DONE");
    assert_eq!(infos(1), "");
}
