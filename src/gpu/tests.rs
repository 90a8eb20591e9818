use std::time::Duration;

#[test]
fn a_present_that_blocks_is_remembered_for_a_while() {
    let context = crate::testing::gpu::own(None);
    let gpu = context.gpu().unwrap();
    gpu.present(|| std::thread::sleep(Duration::from_millis(16)));
    gpu.present(|| {});
    assert!(gpu.present_time() >= Duration::from_millis(15));
    assert!((0..10_000).any(|_| {
        gpu.present(|| {});
        gpu.present_time() < Duration::from_millis(1)
    }));
}
