//! How much memory the process has, and how much it may take by default.

use crate::host::{Bare, Host, Memory};
use std::fs::read_to_string;
use std::path::Path;
use std::sync::LazyLock;
use sysinfo::{MemoryRefreshKind, RefreshKind, System};

/// Zero where the platform does not tell.
pub fn in_use() -> Memory {
    memory_stats::memory_stats().map_or_else(Memory::default, |stats| Memory {
        resident: stats.physical_mem as u64,
        mapped: stats.virtual_mem as u64,
    })
}

/// Half of the machine's or the control group's memory, or 4 GB where neither is known.
pub fn default_allowance() -> u64 {
    static ALLOWANCE: LazyLock<u64> = LazyLock::new(|| {
        let ram = RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram());
        let machine = System::new_with_specifics(ram).ok().map(|system| system.total_memory());
        let known = machine.filter(|total| *total > 0).into_iter().chain(control_group_limit(Path::new("/")));
        known.min().map_or(Bare.memory_allowance(), |total| total / 2)
    });
    *ALLOWANCE
}

/// The tightest limit from this process's own group upwards, as containers, Slurm and systemd set them.
///
/// sysinfo gives up at a group that has no memory controller of its own, though a group above it may have a limit.
fn control_group_limit(root: &Path) -> Option<u64> {
    let groups = read_to_string(root.join("proc/self/cgroup")).ok()?;
    let mounts = read_to_string(root.join("proc/self/mountinfo")).ok()?;
    let has_memory = |list: &str| list.split(',').any(|name| name == "memory");
    let limit_under = |mount: &str| {
        let (place, system) = mount.split_once(" - ")?;
        let [_, _, _, top, folder, ..] = place.split(' ').collect::<Vec<_>>()[..] else { return None };
        let (is_first_version, files) = match system.split(' ').collect::<Vec<_>>()[..] {
            ["cgroup", _, options] if has_memory(options) => (true, &["memory.limit_in_bytes"][..]),
            ["cgroup2", ..] => (false, &["memory.max", "memory.high"][..]),
            _ => return None,
        };
        let (_, own) = groups.lines().filter_map(|line| line.split_once(':')?.1.split_once(':')).find(
            |(controllers, _)| {
                if is_first_version { has_memory(controllers) } else { controllers.is_empty() }
            },
        )?;
        // A container sees only the groups from its own down.
        let (folder, own) =
            (root.join(folder.trim_start_matches('/')), Path::new(own).strip_prefix(top).ok()?);
        let paths = own.ancestors().flat_map(|group| files.iter().map(move |file| group.join(file)));
        paths.filter_map(|path| number_after(folder.join(path), "")).min()
    };
    mounts.lines().filter_map(limit_under).min()
}

/// What `ulimit -v` allows.
pub fn address_space() -> Option<u64> {
    number_after("/proc/self/limits", "Max address space")
}

fn number_after(path: impl AsRef<Path>, label: &str) -> Option<u64> {
    let text = read_to_string(path).ok()?;
    text.lines().find_map(|line| line.strip_prefix(label))?.split_whitespace().next()?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::fs;

    const FIRST: &str = "40 36 0:36 / /sys/fs/cgroup/memory rw - cgroup cgroup rw,memory\n\
                         41 36 0:37 / /sys/fs/cgroup/cpu rw - cgroup cgroup rw,cpu\n";
    const SECOND: &str = "30 24 0:26 / /sys/fs/cgroup rw shared:4 - cgroup2 cgroup2 rw,nsdelegate\n";

    fn limit(groups: &str, mounts: &str, files: &[(&str, &str)]) -> Option<u64> {
        let root = tempfile::tempdir().unwrap();
        let own = [("proc/self/cgroup".to_owned(), groups), ("proc/self/mountinfo".to_owned(), mounts)];
        for (name, text) in files.iter().map(|file| (format!("sys/fs/cgroup/{}", file.0), file.1)).chain(own)
        {
            let path = root.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        control_group_limit(root.path())
    }

    #[test]
    fn the_tightest_limit_on_the_way_up_counts() {
        let files = [
            ("slurm/memory.max", "9000\n"),
            ("slurm/job/memory.max", "4000\n"),
            ("slurm/job/step/memory.max", "max\n"),
            ("slurm/other/memory.max", "1000\n"),
            ("user/memory.high", "700\n"),
        ];
        assert_eq!(limit("0::/slurm/job/step/task\n", SECOND, &files), Some(4000));
        assert_eq!(limit("0::/user/shell\n", SECOND, &files), Some(700));
        assert_eq!(limit("0::/\n", SECOND, &files), None);
        assert_eq!(limit("0::/\n", SECOND, &[("memory.max", "500\n")]), Some(500));
    }

    #[test]
    fn the_first_version_of_control_groups_counts_too() {
        let files = [
            ("memory/memory.limit_in_bytes", "9223372036854771712\n"),
            ("memory/job/memory.limit_in_bytes", "3000\n"),
            ("memory/job/step/memory.limit_in_bytes", "5000\n"),
            ("memory/other/memory.limit_in_bytes", "1000\n"),
        ];
        assert_eq!(limit("5:cpu:/other\n4:memory:/job/step\n0::/\n", FIRST, &files), Some(3000));
        let in_a_container = FIRST.replace(" / ", " /docker/1f ");
        assert_eq!(limit("4:memory:/docker/1f/job/step\n", &in_a_container, &files), Some(3000));
    }
}
