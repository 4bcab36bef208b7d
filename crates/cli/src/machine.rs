//! What the machine has.

use std::sync::LazyLock;

use sysinfo::{MemoryRefreshKind, Pid, ProcessRefreshKind, ProcessesToUpdate, System};

/// The default for `--max-memory`: half of what the machine has, or of what this process's cgroup
/// allows if that is less.
pub fn default_memory() -> u64 {
    /// For a system that does not say what it has.
    const ASSUMED: u64 = 4 << 30;
    static AVAILABLE: LazyLock<Option<u64>> = LazyLock::new(available_memory);
    AVAILABLE.unwrap_or(ASSUMED) / 2
}

fn available_memory() -> Option<u64> {
    let (mut system, own) = (System::new().ok()?, sysinfo::get_current_pid().ok()?);
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    let nothing = ProcessRefreshKind::nothing().without_tasks();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[own]), false, nothing);
    let allowed = system.process(own).and_then(|process| process.cgroup_limits());
    let limits =
        allowed.map(|limits| limits.total_memory).into_iter().chain([system.total_memory()]);
    limits.filter(|&bytes| bytes > 0).min()
}

/// Reads how much memory the work has added to this process. The program's code, and the data with which it starts,
/// are left out: they vary with the build and the system, and no limit can make them smaller.
pub struct ResidentMemory {
    system: System,
    own: Pid,
    /// What the process held before the work, apart from the code that the system tells apart.
    idle: u64,
}

impl ResidentMemory {
    /// Takes the first reading, so it must be called before the work begins.
    pub fn new() -> Option<Self> {
        let (system, own) = (System::new().ok()?, sysinfo::get_current_pid().ok()?);
        let mut memory = Self { system, own, idle: 0 };
        memory.idle = memory.total()?.saturating_sub(resident_code().unwrap_or(0));
        Some(memory)
    }

    /// The bytes that have been added since the first reading.
    pub fn added(&mut self) -> Option<u64> {
        /// For a system that does not tell the code apart: about what a release build loads of itself as it works.
        const ASSUMED_CODE: u64 = 8_000_000;
        Some(self.total()?.saturating_sub(self.idle + resident_code().unwrap_or(ASSUMED_CODE)))
    }

    fn total(&mut self) -> Option<u64> {
        let memory = ProcessRefreshKind::nothing().without_tasks().with_memory();
        let own = ProcessesToUpdate::Some(&[self.own]);
        self.system.refresh_processes_specifics(own, false, memory);
        Some(self.system.process(self.own)?.memory())
    }
}

/// On Linux, the bytes that are mapped from the program's files. They vary with the build and the kernel's
/// reading ahead, and the kernel can take them back at any time.
fn resident_code() -> Option<u64> {
    if cfg!(not(target_os = "linux")) {
        return None;
    }
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let size = status.lines().find_map(|line| line.strip_prefix("RssFile:"))?;
    Some(size.trim().strip_suffix(" kB")?.parse::<u64>().ok()? * 1024)
}
