//! The pacer against a simulated GPU and display, on a simulated clock.

use crate::engine::gpu::pacing::{Completion, Pacer, Slice, Work};
use crate::gpu::Pacing;
use std::collections::VecDeque;
use std::time::{Duration, Instant};

const REFRESH: Duration = Duration::from_micros(16_667);
const TICK: Duration = Duration::from_micros(20);

/// Turns a submission's true length, and the time of its end, into what the GPU's clock reads.
type Clock = fn(Duration, Duration) -> Option<Duration>;

const HONEST: Clock = |took, _| Some(took);
const ABSENT: Clock = |_, _| None;

/// The share of two seconds that the GPU works, and its longest submission once it has been timed.
/// The display holds the queue for all of each refresh but `free`.
fn simulate(pass: Duration, free: Duration, clock: Clock) -> (f64, Duration) {
    let (start, mut pacer) = (Instant::now(), Pacer::new(Pacing::Hardware));
    pacer.note_woken(1280);
    pacer.present_time = REFRESH.saturating_sub(free);
    let mut queue: VecDeque<(Duration, Duration)> = VecDeque::new();
    let (mut busy_ticks, mut longest, mut was_held) = (0, Duration::ZERO, false);
    for tick in 0..150_000 {
        let now = TICK * tick;
        let is_counted = tick >= 50_000;
        busy_ticks += u32::from(is_counted && queue.back().is_some_and(|&(end, _)| end > now));
        let is_held = now.as_micros() % REFRESH.as_micros() >= free.as_micros();
        let is_prompt = !std::mem::replace(&mut was_held, is_held);
        if is_held {
            continue;
        }
        while let Some((_, took)) = queue.pop_front_if(|(end, _)| *end <= now) {
            let on_gpu_clock = clock(took, now);
            pacer.note_completion(Completion { at: start + now, is_prompt, on_gpu_clock });
        }
        pacer.note_still_running(start + now);
        if pacer.has_room() {
            let passes = match pacer.next_slice() {
                Slice::Passes(passes) => f64::from(passes),
                Slice::Parts(parts) => 1.0 / f64::from(parts),
            };
            let took = pass.mul_f64(passes);
            longest = if is_counted { longest.max(took) } else { longest };
            queue.push_back((queue.back().map_or(now, |&(end, _)| end.max(now)) + took, took));
            pacer.note_queued(Work::Stepping, passes, start + now);
        }
    }
    (f64::from(busy_ticks) / 100_000.0, longest)
}

#[test]
fn a_display_that_blocks_until_each_refresh_leaves_the_gpu_busy() {
    for microseconds in [10, 60, 1700, 90_000] {
        for (free, has_clock) in [(500, true), (500, false), (12_000, true), (12_000, false)] {
            let [pass, free] = [microseconds, free].map(Duration::from_micros);
            let (busy, longest) = simulate(pass, free, if has_clock { HONEST } else { ABSENT });
            let case = format!("passes of {pass:?}, {free:?} free, clock {has_clock}");
            assert!(busy > 0.9, "{busy} with {case}");
            assert!(longest < 2 * REFRESH, "{longest:?} with {case}");
        }
    }
}

#[test]
fn quick_passes_from_before_a_board_woke_do_not_size_its_slices() {
    let (now, mut pacer) = (Instant::now(), Pacer::new(Pacing::Hardware));
    pacer.note_queued(Work::Stepping, 256.0, now);
    pacer.note_woken(1_000_000);
    let (took, at) = (Duration::from_millis(1), now + Duration::from_millis(2));
    pacer.note_completion(Completion { at, is_prompt: true, on_gpu_clock: Some(took) });
    assert!(matches!(pacer.next_slice(), Slice::Parts(20..)));
}

#[test]
fn a_clock_that_lies_does_not_lengthen_slices() {
    let liars: [(&str, Clock); 4] = [
        ("starts after the work", |_, _| Some(Duration::from_micros(2))),
        ("is stale", |_, _| Some(Duration::from_micros(300))),
        ("is often wrong", |took, now| {
            Some(if now.as_millis() % 3 == 0 { took } else { took / 500 })
        }),
        ("goes wrong later", |took, now| Some(if now.as_secs() < 2 { took } else { took / 500 })),
    ];
    for (lie, clock) in liars {
        for (pass, free) in [(1700, 500), (1700, 17_000), (90_000, 12_000), (400, 17_000)] {
            let [pass, free] = [pass, free].map(Duration::from_micros);
            let (busy, longest) = simulate(pass, free, clock);
            let case = format!("a clock that {lie}, passes of {pass:?} and {free:?} free");
            assert!(busy > 0.9 && longest < 2 * REFRESH, "{busy} and {longest:?} with {case}");
        }
    }
}

#[test]
fn a_clock_is_trusted_only_while_it_agrees_with_the_host() {
    let (mut now, mut pacer) = (Instant::now(), Pacer::new(Pacing::Hardware));
    let mut trusts_after = |on_host: u64, reading: u64| {
        pacer.note_queued(Work::Stepping, 1.0, now);
        now += Duration::from_micros(on_host);
        let on_gpu_clock = Some(Duration::from_micros(reading));
        pacer.note_completion(Completion { at: now, is_prompt: true, on_gpu_clock });
        pacer.trusts_clock
    };
    assert!(!trusts_after(4000, 3));
    assert!(trusts_after(4000, 3800));
    // A frame may have come between.
    assert!(trusts_after(15_000, 3800));
    assert!(!trusts_after(200_000, 3800));
}

#[test]
fn little_is_queued_unless_presenting_blocks() {
    let queued_with = |present_time: Duration| {
        let (now, mut pacer) = (Instant::now(), Pacer::new(Pacing::Hardware));
        pacer.present_time = present_time;
        // A pass over this many tiles is taken to last a millisecond.
        pacer.note_woken(10_001);
        let mut milliseconds = 0;
        while pacer.has_room() {
            pacer.note_queued(Work::Stepping, 1.0, now);
            milliseconds += 1;
        }
        milliseconds
    };
    assert_eq!([Duration::ZERO, Duration::from_millis(16)].map(queued_with), [7, 23]);
}
