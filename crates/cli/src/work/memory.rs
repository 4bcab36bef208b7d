//! The default for `--max-memory`.

use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use sysinfo::{MemoryRefreshKind, System};

/// Half of what the machine has, or of what this process's cgroup allows if that is less.
pub fn default_limit() -> u64 {
    /// For a system that does not say what it has.
    const ASSUMED: u64 = 4 << 30;
    static AVAILABLE: LazyLock<Option<u64>> = LazyLock::new(|| {
        let groups = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
        installed().into_iter().chain(cgroup_limit(Path::new("/sys/fs/cgroup"), &groups)).min()
    });
    AVAILABLE.unwrap_or(ASSUMED) / 2
}

fn installed() -> Option<u64> {
    let mut system = System::new().ok()?;
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    Some(system.total_memory()).filter(|&bytes| bytes > 0)
}

/// The least limit on the process's own groups, where a scheduler puts it, and on those above.
/// sysinfo can find this too, but takes as long as a small count does.
fn cgroup_limit(root: &Path, groups: &str) -> Option<u64> {
    let limit = |line: &str| {
        let (controllers, group) = line.split_once(':')?.1.split_once(":/")?;
        let (mount, file) = match controllers {
            "" => (root.to_owned(), "memory.max"),
            "memory" => (root.join("memory"), "memory.limit_in_bytes"),
            _ => return None,
        };
        let stated =
            |group| fs::read_to_string(mount.join(group).join(file)).ok()?.trim().parse().ok();
        Path::new(group).ancestors().filter_map(stated).min()
    };
    groups.lines().filter_map(limit).min()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_least_limit_above_a_group_holds() {
        let root = tempfile::tempdir().unwrap();
        for (file, limit) in [
            ("memory.max", "9000"),
            ("job/memory.max", "500\n"),
            ("job/step/memory.max", "max"),
            ("memory/old/memory.limit_in_bytes", "70"),
        ] {
            let file = root.path().join(file);
            fs::create_dir_all(file.parent().unwrap()).unwrap();
            fs::write(file, limit).unwrap();
        }
        let limit = |groups| cgroup_limit(root.path(), groups);
        assert_eq!(limit("0::/job/step\n"), Some(500));
        assert_eq!(limit("0::/\n"), Some(9000));
        assert_eq!(limit("5:cpu:/job\n4:memory:/old/task\n"), Some(70));
        assert_eq!(limit(""), None);
    }
}
