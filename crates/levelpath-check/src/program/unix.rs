//! Processes and signals on Unix. A program gets a process group of its own, which is ended whole.
#![allow(unsafe_code, reason = "pre_exec, wait4 and sigaction have no safe wrappers")]

use std::io;
use std::mem::zeroed;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus};
use std::sync::atomic::{AtomicI32, Ordering};

use rustix::process::{self as os, Pid, Resource, Rlimit, Signal, WaitId, WaitIdOptions};

use super::Ending;

/// A running program. Dropping it ends the program and its children.
pub struct Process {
    pub child: Child,
    reaped: bool,
}

impl Process {
    pub fn spawn(mut command: Command, stack_limit: u64) -> io::Result<Self> {
        let maximum = os::getrlimit(Resource::Stack).maximum;
        let current = Some(stack_limit.min(maximum.unwrap_or(u64::MAX)));
        let prepare = move || {
            // A system that refuses one of these can still run the program.
            let _ = os::setrlimit(Resource::Stack, Rlimit { current, maximum });
            let _ = os::setrlimit(Resource::Core, Rlimit { current: Some(0), maximum: Some(0) });
            #[cfg(target_os = "linux")]
            let _ = os::set_parent_process_death_signal(Some(Signal::KILL));
            Ok(())
        };
        // SAFETY: between fork and exec, `prepare` only makes system calls: no lock, no allocation.
        unsafe { command.pre_exec(prepare) };
        Ok(Self { child: command.process_group(0).spawn()?, reaped: false })
    }

    /// Leaves an ended process unreaped, so that its id cannot pass to another before the kill.
    pub fn has_ended(&mut self) -> io::Result<bool> {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        Ok(os::waitid(WaitId::Pid(Pid::from_child(&self.child)), options)?.is_some())
    }

    /// Ends whatever still runs. Gives the ending, and the system's figure for the peak memory.
    pub fn finish(&mut self) -> io::Result<(Ending, Option<u64>)> {
        self.reaped = true;
        let pid = Pid::from_child(&self.child);
        // These fail only if nothing is left. The program itself may have moved to another group.
        let _ = os::kill_process_group(pid, Signal::KILL);
        let _ = os::kill_process(pid, Signal::KILL);
        let mut status = 0;
        // SAFETY: `rusage` is plain integers, for which zero is valid.
        let mut usage: libc::rusage = unsafe { zeroed() };
        // SAFETY: both pointers are to live locals of the right types.
        while unsafe { libc::wait4(pid.as_raw_pid(), &mut status, 0, &mut usage) } < 0 {
            let cause = io::Error::last_os_error();
            if cause.kind() != io::ErrorKind::Interrupted {
                return Err(cause);
            }
        }
        let status = ExitStatus::from_raw(status);
        let exited = Ending::Exited(status.code().unwrap_or_default());
        let unit = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
        Ok((status.signal().map_or(exited, Ending::Signalled), Some(usage.ru_maxrss as u64 * unit)))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if !self.reaped {
            let _ = self.finish();
        }
    }
}

/// The name of a signal that programs commonly die of, and its usual cause.
pub fn signal_name(signal: i32) -> Option<&'static str> {
    Some(match signal {
        libc::SIGSEGV => "SIGSEGV (an index out of bounds, a bad pointer or a stack overflow)",
        libc::SIGBUS => "SIGBUS (a bad memory access)",
        libc::SIGABRT => "SIGABRT (a failed assertion, an uncaught exception or a damaged heap)",
        libc::SIGFPE => "SIGFPE (a division by zero)",
        libc::SIGILL => "SIGILL (often a function that ends without returning a value)",
        libc::SIGTRAP => "SIGTRAP (a run-time check failed)",
        libc::SIGKILL => "SIGKILL",
        libc::SIGTERM => "SIGTERM",
        _ => return None,
    })
}

static ARRIVED: AtomicI32 = AtomicI32::new(0);

extern "C" fn record(signal: libc::c_int) {
    ARRIVED.store(signal, Ordering::Relaxed);
}

/// Holds back Ctrl-C and its like, which do not reach the programs' own groups. Dropping it puts
/// the earlier handlers back and delivers the signal, by which time the programs have been ended.
pub struct Interrupts(Vec<(libc::c_int, libc::sigaction)>);

impl Interrupts {
    pub fn hold() -> Self {
        let hold = |signal| {
            // SAFETY: a zeroed `sigaction` is valid, and `record` only stores to an atomic.
            unsafe {
                let (mut action, mut earlier): (libc::sigaction, libc::sigaction) = zeroed();
                libc::sigaction(signal, std::ptr::null(), &mut earlier);
                action.sa_sigaction = record as *const () as libc::sighandler_t;
                action.sa_flags = libc::SA_RESTART;
                // An ignored signal, as under nohup, stays ignored.
                if earlier.sa_sigaction != libc::SIG_IGN {
                    libc::sigaction(signal, &action, std::ptr::null_mut());
                }
                (signal, earlier)
            }
        };
        Self([libc::SIGINT, libc::SIGTERM, libc::SIGHUP, libc::SIGQUIT].map(hold).into())
    }

    pub fn arrived(&self) -> bool {
        ARRIVED.load(Ordering::Relaxed) != 0
    }
}

impl Drop for Interrupts {
    fn drop(&mut self) {
        for (signal, earlier) in &self.0 {
            // SAFETY: `earlier` came from the system for this signal.
            unsafe { libc::sigaction(*signal, earlier, std::ptr::null_mut()) };
        }
        let signal = ARRIVED.swap(0, Ordering::Relaxed);
        if signal != 0 {
            // SAFETY: raising a signal has no precondition.
            unsafe { libc::raise(signal) };
        }
    }
}
