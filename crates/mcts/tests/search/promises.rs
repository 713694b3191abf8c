use crate::support::{METHODS, RULES, network, run, varied};
use kinarow_batch::Batch;
use kinarow_core::{Board, Encoding, Fouls, Plane, Rules, Verdict};
use kinarow_mcts::{Found, Leaves, Method, Search, SearchError, Settings};
use std::collections::HashSet;

/// What is found, and the rows of each call.
fn counted(search: &mut Search, batch: &Batch) -> (Found, Vec<usize>) {
    let mut rows = Vec::new();
    let found = search.run(batch, Fouls::LeftOut, |leaves| {
        rows.push(leaves.values.len());
        let mut masks = leaves.masks.chunks(batch.rules().action_count() as usize);
        assert!(masks.all(|mask| mask.contains(&true)), "a finished position has an empty mask");
        network(leaves)
    });
    (found.unwrap(), rows)
}

#[test]
fn neither_threads_nor_fixed_rows_change_a_result() {
    for (index, rules) in RULES.into_iter().enumerate() {
        let (method, leaves) = (METHODS[index % 2], [1, 1, 5][index % 3]);
        let plain =
            Settings { method, leaves, explore: true, simulations: 30, ..Settings::default() };
        let others =
            [Settings { threads: 3, ..plain }, Settings { threads: 2, fixed_rows: true, ..plain }];
        let [mut one, mut many, mut fixed] =
            [plain, others[0], others[1]].map(|it| Search::new(it).unwrap());
        let mut batch = varied(rules, 11, 1);
        batch.set_restarts(false);
        for _ in 0..8 {
            let (found, (padded, rows)) =
                (counted(&mut one, &batch).0, counted(&mut fixed, &batch));
            assert!(found == run(&mut many, &batch) && found == padded, "{rules}");
            assert!(rows.iter().all(|&rows| rows == 11 * leaves as usize));
            let policies = found.policy.chunks(batch.rules().action_count() as usize);
            for (policy, &verdict) in policies.zip(batch.verdicts()) {
                let expected = f32::from(verdict == Verdict::Ongoing);
                assert!((policy.iter().sum::<f32>() - expected).abs() < 1e-5);
            }
            batch.step(&found.actions).unwrap();
        }
    }
}

#[test]
fn trees_that_share_their_memory_grow_as_they_would_alone() {
    const GAMES: usize = 256;
    for (rules, method) in ["4x4,k=3,gravity", "4x4,k=3"]
        .into_iter()
        .flat_map(|rules| METHODS.map(|method| (rules, method)))
    {
        // The smaller share stops the trees from growing.
        for (share, leaves) in [(1 << 20, 1), (5000, 3)] {
            let search = |games: usize| {
                let memory = games * share;
                Search::new(Settings {
                    method,
                    leaves,
                    memory,
                    simulations: 40,
                    ..Settings::default()
                })
                .unwrap()
            };
            let (mut shared, mut alone, mut batch) =
                (search(GAMES), search(19), varied(rules, GAMES, 2));
            for _ in 0..5 {
                let (all, few) = (
                    run(&mut shared, &batch),
                    run(&mut alone, &batch.select(&Vec::from_iter(0..19)).unwrap()),
                );
                assert!(
                    all.visits.starts_with(&few.visits) && all.values.starts_with(&few.values),
                    "{rules}"
                );
                assert!(shared.bytes() <= GAMES * share);
                batch.step(&all.actions).unwrap();
            }
        }
    }
}

#[test]
fn several_leaves_fill_a_call_and_none_is_asked_for_twice() {
    for method in METHODS {
        let settings = Settings { method, leaves: 16, simulations: 320, ..Settings::default() };
        let mut batch = Batch::new(Rules::GOMOKU, 1);
        // With all its moves shown, no two nodes look alike.
        batch
            .set_encoding(Encoding::new(Rules::GOMOKU).with_planes([Plane::LastMoves(12)]))
            .unwrap();
        let (mut seen, mut calls) = (HashSet::new(), 0);
        let found = Search::new(settings).unwrap().run(&batch, Fouls::LeftOut, |leaves| {
            calls += 1;
            assert!(leaves.observations.chunks(225 * 14).all(|row| seen.insert(row.to_vec())));
            network(leaves)
        });
        assert_eq!((found.unwrap().visits.iter().sum::<u32>(), seen.len()), (320, 321));
        assert!(calls < 35, "{method:?} took {calls} calls");
    }
}

#[test]
fn a_leaf_looks_as_it_does_in_a_batch() {
    let rules: Rules = "renju,7x7".parse().unwrap();
    let planes = [Plane::LastMoves(3), Plane::Colour, Plane::Pass, Plane::Fouls];
    let (encoding, mut batch) = (Encoding::new(rules).with_planes(planes), Batch::new(rules, 1));
    batch.set_encoding(encoding.clone().channels_first(true)).unwrap();
    let settings = Settings {
        simulations: 50,
        method: Method::Gumbel,
        considered: Some(50),
        ..Settings::default()
    };
    [24, 0, 25].into_iter().for_each(|action| _ = batch.step(&[action]).unwrap());
    let mut seen = Vec::new();
    let searched =
        Search::new(settings).unwrap().run(&batch, Fouls::LeftOut, |leaves: Leaves<f32>| {
            seen.push(leaves.observations.to_vec());
            Ok::<_, SearchError>(())
        });
    searched.unwrap();
    for action in (1..24).chain([49]) {
        let (mut next, mut observation) =
            (batch.try_clone().unwrap(), vec![0.0; encoding.values()]);
        next.step(&[action]).unwrap();
        next.write_observations(&mut observation).unwrap();
        assert!(seen.contains(&observation), "{action}");
    }
}

#[test]
fn a_subtree_is_kept_only_for_a_position_that_is_in_it() {
    let visits = |found: &Found| found.visits.iter().sum::<u32>();
    let mut search = Search::new(Settings { simulations: 400, ..Settings::default() }).unwrap();
    let mut batch = Batch::new(Rules::CONNECT4, 1);
    let first = run(&mut search, &batch);
    assert_eq!(run(&mut search, &batch), first);
    batch.step(&first.actions).unwrap();
    let reply = run(&mut Search::new(Settings::default()).unwrap(), &batch).actions;
    batch.step(&reply).unwrap();
    assert!(visits(&run(&mut search, &batch)) > 400);
    assert_eq!(visits(&run(&mut search, &varied("connect4", 1, 9))), 400);
    assert_eq!(visits(&run(&mut search, &varied("gomoku", 1, 9))), 400);
}

#[test]
fn exploring_draws_the_actions_by_the_policy() {
    const GAMES: usize = 4000;
    let batch = Batch::new(Rules::CONNECT4, GAMES);
    let skewed = |leaves: Leaves<bool>| {
        (0..).zip(leaves.logits).for_each(|(at, logit)| *logit = (at % 7) as f32 / 3.0);
        Ok::<_, SearchError>(())
    };
    let found =
        |settings| Search::new(settings).unwrap().run(&batch, Fouls::LeftOut, skewed).unwrap();
    let exploring = Settings { explore: true, simulations: 20, ..Settings::default() };
    for method in METHODS {
        let Found { actions, policy, visits, .. } = found(Settings { method, ..exploring });
        for action in 0..7 {
            let drawn = actions.iter().filter(|&&drawn| drawn == action).count() as f32;
            let expected: f32 = policy.iter().skip(action as usize).step_by(7).sum();
            assert!((drawn - expected).abs() < 4.0 * expected.sqrt(), "{method:?}");
        }
        assert!(visits.chunks(7).collect::<HashSet<_>>().len() > 20);
        assert_ne!(found(Settings { method, seed: 1, ..exploring }).actions, actions);
    }
    for cold in [
        Settings { temperature: 0.0, ..exploring },
        Settings { temperature_stones: Some(0), ..exploring },
    ] {
        let Found { actions, visits, .. } = found(cold);
        let mut games = visits.chunks(7).zip(actions);
        assert!(games.all(|(visits, action)| visits.iter().max() == visits.get(action as usize)));
    }
}

#[test]
fn memory_follows_the_nodes_up_to_the_cap() {
    let batch = varied("gomoku", 4, 6);
    for method in METHODS {
        let peak = |simulations, memory| {
            let settings =
                Settings { method, simulations, memory, leaves: 3, ..Settings::default() };
            let (mut search, mut visits) = (Search::new(settings).unwrap(), 0);
            let heap = allocation_counter::measure(|| {
                visits = run(&mut search, &batch).visits.iter().sum()
            });
            assert!(visits == 4 * simulations && search.bytes() <= memory);
            heap.bytes_max
        };
        assert!(peak(100, usize::MAX) < 4 * 100 * 2000);
        assert!(peak(5000, 1_000_000) < 1_300_000);
    }
    let mut search = Search::new(Settings { memory: 100, ..Settings::default() }).unwrap();
    assert!(matches!(search.run(&batch, Fouls::LeftOut, network), Err(SearchError::Memory(_))));
}

#[test]
fn after_a_bad_answer_the_search_goes_on_as_if_it_had_not_been_run() {
    let settings = Settings { explore: true, threads: 2, leaves: 2, ..Settings::default() };
    let (batch, mut search) = (varied("connect4", 5, 3), Search::new(settings).unwrap());
    let faults = [(f32::NAN, 0.0), (f32::INFINITY, 0.0), (0.0, f32::NAN), (0.0, -1.5)];
    for (bad_call, (logit, value)) in faults.into_iter().enumerate() {
        let mut calls = 0..;
        let failed = search.run(&batch, Fouls::LeftOut, |leaves: Leaves<bool>| {
            if calls.next() == Some(bad_call) {
                (leaves.logits[4 * 7 + 2], leaves.values[4]) = (logit, value);
            }
            Ok::<_, SearchError>(())
        });
        assert!(matches!(
            failed,
            Err(SearchError::Logits { row: 4 } | SearchError::Value { row: 4, .. })
        ));
    }
    assert_eq!(run(&mut search, &batch), run(&mut Search::new(settings).unwrap(), &batch));
    assert_eq!(
        search.start(&batch, Fouls::LeftOut).unwrap().finish(),
        Err(SearchError::Unfinished)
    );
}

#[test]
fn odd_but_valid_input_gives_legal_actions() {
    for (method, logit) in
        METHODS.into_iter().flat_map(|it| [f32::NEG_INFINITY, f32::MAX].map(|logit| (it, logit)))
    {
        let settings = Settings {
            method,
            explore: true,
            noise_alpha: Some(1e-6),
            noise_fraction: 1.0,
            ..Settings::default()
        };
        for simulations in [1, 2, 50] {
            let (mut batch, mut search) = (
                varied("5x5,k=4", 9, 0),
                Search::new(Settings { simulations, ..settings }).unwrap(),
            );
            for _ in 0..30 {
                let found = search.run(&batch, Fouls::LeftOut, |leaves: Leaves<bool>| {
                    leaves.logits.fill(f32::NEG_INFINITY);
                    leaves.logits.iter_mut().step_by(3).for_each(|own| *own = logit);
                    Ok::<_, SearchError>(())
                });
                let found = found.unwrap();
                assert!(
                    found.policy.chunks(25).all(|row| (row.iter().sum::<f32>() - 1.0).abs() < 1e-5)
                );
                batch.step(&found.actions).unwrap();
            }
            assert!(batch.board(0).unwrap().outcome().is_none());
        }
    }
    let mut search = Search::new(Settings { threads: 4, ..Settings::default() }).unwrap();
    assert!(run(&mut search, &varied("gomoku", 0, 0)).actions.is_empty());
    let wide = varied("300x300,k=5", 1, 0);
    let last = search.run(&wide, Fouls::LeftOut, |leaves: Leaves<bool>| {
        leaves.logits[89_999] = 20.0;
        Ok::<_, SearchError>(())
    });
    assert_eq!(last.unwrap().actions, [89_999]);
}
