//! Faults of a driver, which tests of the program ask for. Only debug builds look for them.

#[derive(Clone, Copy, Debug)]
pub(crate) enum SimulatedFault {
    /// Opening the device fails.
    Refusal,
    /// The process dies while it opens the device.
    Crash,
    /// The known-answer test fails.
    WrongAnswer,
    /// It fails only under the tuning that was measured.
    WrongWhenTuned,
}

impl SimulatedFault {
    /// Says whether `TEEM_FAULTS`, which is a list such as `Vulkan:Crash,Gl:WrongAnswer`, has this
    /// fault.
    pub fn afflicts(self, backend: wgpu::Backend) -> bool {
        let wanted = format!("{backend:?}:{self:?}");
        cfg!(debug_assertions)
            && std::env::var("TEEM_FAULTS").is_ok_and(|list| list.split(',').any(|it| it == wanted))
    }
}
