use crate::{Brain, kinds, replies};
use std::thread::sleep;
use std::time::Duration;

#[test]
fn plays_restarts_and_ends() {
    let about = format!(r#"name="kinarow", version="{}""#, env!("CARGO_PKG_VERSION"));
    assert_eq!(replies("ABOUT|START 15|BEGIN|END|ABOUT"), [&about, "OK", "7,7"]);
    assert_eq!(
        kinds("start 20|TURN 19,19|RESTART|TURN 19,19|RECTSTART 40,5|TURN 39,4"),
        "OK move OK move OK move"
    );
}

#[test]
fn wins_before_it_blocks_and_counts_rows_from_the_top() {
    let theirs = "0,9,2|1,9,2|2,9,2|3,9,2";
    assert_eq!(replies(&format!("RECTSTART 12,10|BOARD|{theirs}|5,5,1|DONE"))[1], "4,9");
    assert_eq!(replies(&format!("START 15|BOARD|{theirs}|0,0,1|0,1,1|0,2,1|0,3,1|DONE"))[1], "0,4");
}

#[test]
fn the_rule_decides_whether_an_overline_wins() {
    let ours = "0,0,1|1,0,1|2,0,1|4,0,1|5,0,1";
    let theirs = "0,9,2|1,9,2|2,9,2|3,9,2|14,14,2";
    let reply = |rule, stones: &str| {
        replies(&format!("START 15|INFO rule {rule}|BOARD|{stones}|DONE")).remove(1)
    };
    let (as_black, as_white) = (format!("{ours}|{theirs}"), format!("{theirs}|14,0,2|{ours}"));
    assert_eq!(
        [0, 1, 4, 8, 9].map(|rule| reply(rule, &as_black)),
        ["3,0", "4,9", "4,9", "3,0", "4,9"]
    );
    assert_eq!(reply(4, &as_white), "3,0");
}

#[test]
fn takes_stones_back() {
    assert_eq!(
        kinds("START 15|BEGIN|TURN 7,7|TAKEBACK 7,7|TAKEBACK 7,7|TURN 7,7"),
        "OK move ERROR OK ERROR move"
    );
}

#[test]
fn answers_bad_commands_once_and_carries_on() {
    for bad in [
        "START 0",
        "START 4",
        "START 257",
        "START x",
        "START 99999",
        "RECTSTART 9",
        "TURN",
        "TURN 1",
        "TURN -1,2",
        "TURN 15,0",
        "TURN 7,7",
        "BEGIN",
        "DONE",
        "TAKEBACK 1,1",
        "BOARD|1,1,1|1,1,2|DONE",
        "BOARD|1,1,3|junk|DONE",
        "BOARD|99,1,1|DONE",
        "BOARD|0,0,2|1,0,2|2,0,2|3,0,2|4,0,2|DONE",
        "SWAP2BOARD|1,1|DONE",
        "INFO timeout_turn soon|TURN 0,0",
        "INFO rule 2|TURN 0,0|INFO rule 0",
    ] {
        assert_eq!(
            kinds(&format!("START 15|BEGIN|{bad}|TURN 0,0|TAKEBACK 7,7")),
            "OK move ERROR move OK",
            "{bad}"
        );
    }
    assert_eq!(kinds("BEGIN|TURN 1,1|RESTART|BOARD|DONE|START 15"), "ERROR ERROR ERROR ERROR OK");
    assert_eq!(
        kinds(&format!("{}||INFO|INFO folder a b|HELLO|START 15", "é".repeat(9000))),
        "UNKNOWN UNKNOWN OK"
    );
}

#[test]
fn moves_with_no_time_and_no_memory_to_spare() {
    for info in [
        "timeout_turn 0",
        "time_left -5",
        "timeout_match 1",
        "max_memory 1",
        "max_memory 99999999999",
    ] {
        assert_eq!(kinds(&format!("START 15|INFO {info}|TURN 7,7")), "OK move", "{info}");
    }
}

#[test]
fn end_cuts_a_long_search_short() {
    assert_eq!(kinds("START 15|INFO timeout_turn 99999999|TURN 7,7|END"), "OK move");
}

#[test]
fn plays_swap2() {
    assert_eq!(replies("START 15|SWAP2BOARD|DONE")[1].split(' ').count(), 3);
    assert_eq!(kinds("START 15|SWAP2BOARD|7,7|0,0|8,7|DONE|TURN 9,7"), "OK SWAP move");
    assert_eq!(kinds("START 15|SWAP2BOARD|0,0|7,7|14,0|8,7|0,14|DONE"), "OK move");
}

#[test]
fn another_command_abandons_an_unfinished_board() {
    assert_eq!(kinds("START 15|BOARD|1,1,2|RESTART|DONE|TURN 1,1"), "OK OK ERROR move");
}

#[test]
fn taking_back_the_first_stone_keeps_the_colours() {
    // Only white wins with the six that 3,0 makes.
    let board =
        "BOARD|14,14,2|0,0,1|12,14,2|1,0,1|10,12,2|2,0,1|8,14,2|4,0,1|6,12,2|5,0,1|4,14,2|DONE";
    let script = format!("START 15|INFO rule 4|{board}|TAKEBACK 3,0|TAKEBACK 14,14|TURN 14,14");
    assert_eq!(replies(&script), ["OK", "3,0", "OK", "OK", "3,0"]);
}

/// A brain in a search that would outlast the test.
fn thinking() -> Brain {
    let mut brain =
        Brain::start("START 15|INFO timeout_turn 99999999|BOARD|7,7,2|8,8,1|10,7,2|DONE");
    assert_eq!(brain.reply(), "OK");
    sleep(Duration::from_millis(500));
    brain
}

#[test]
fn move_now_ends_one_search() {
    for order in ["INFO timeout_turn 0", "yxstop"] {
        let mut brain = thinking();
        brain.send(order);
        assert!(brain.reply().contains(','));
        brain.send("INFO timeout_turn 99999999|INFO max_depth 3|BOARD|7,7,2|DONE");
        assert!(brain.finish()[0].starts_with("MESSAGE depth 3,"));
    }
}

#[test]
fn nothing_follows_an_end_that_comes_during_a_search() {
    let mut brain = thinking();
    brain.send("END");
    assert_eq!(brain.finish(), [""; 0]);
}
