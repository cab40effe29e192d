//! Makes each new process or thread of a confined program wait for the warden.
//!
//! Counting now and then would lose the race against a fork bomb, and the kernel's own limit on
//! processes is shared by all of a user's programs and does not bind root. So a seccomp filter
//! reports each birth on a descriptor, which the program hands to the manager before it starts.
#![allow(unsafe_code)]

use std::io;
use std::mem::{MaybeUninit, zeroed};
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, FromRawFd, OwnedFd, RawFd};
use std::os::unix::net::UnixDatagram;

use libc::{BPF_ABS, BPF_JEQ, BPF_JMP, BPF_LD, BPF_RET, BPF_W, c_long, sock_filter};
use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags, recvmsg, sendmsg,
};

/// Room for the control message that carries one descriptor.
const PARCEL_BYTES: usize = rustix::cmsg_space!(ScmRights(1));

#[cfg(target_arch = "x86_64")]
const BIRTHS: [c_long; 3] = [libc::SYS_clone, libc::SYS_fork, libc::SYS_vfork];
#[cfg(not(target_arch = "x86_64"))]
const BIRTHS: [c_long; 3] = [libc::SYS_clone; 3];

/// What a program was about to start.
#[derive(PartialEq, Eq)]
pub enum Birth {
    Thread,
    Process,
}

/// The manager's end of the filter.
pub struct Gate(OwnedFd);

/// Installs the filter and sends its descriptor. It is fit to call between fork and exec.
///
/// Where the kernel refuses (before Linux 5.7, or inside a container that uses the one such
/// filter allowed), nothing is sent, and the warden's regular count stands alone.
pub fn install(sender: &UnixDatagram) -> io::Result<()> {
    let step = |code: u32, k: u32, jt| sock_filter { code: code as u16, jt, jf: 0, k };
    let mut filter = [
        step(BPF_LD | BPF_W | BPF_ABS, 0, 0),
        step(BPF_JMP | BPF_JEQ, BIRTHS[0] as u32, 3),
        step(BPF_JMP | BPF_JEQ, BIRTHS[1] as u32, 2),
        step(BPF_JMP | BPF_JEQ, BIRTHS[2] as u32, 1),
        step(BPF_RET, libc::SECCOMP_RET_ALLOW, 0),
        step(BPF_RET, libc::SECCOMP_RET_USER_NOTIF, 0),
    ];
    let program = libc::sock_fprog { len: filter.len() as u16, filter: filter.as_mut_ptr() };
    // The second flag does nothing here. It turns away kernels too old to let a call continue.
    let flags = libc::SECCOMP_FILTER_FLAG_NEW_LISTENER | libc::SECCOMP_FILTER_FLAG_TSYNC_ESRCH;
    // SAFETY: `program` and the filter that it points to outlive the call.
    let listener = unsafe {
        libc::syscall(libc::SYS_seccomp, libc::SECCOMP_SET_MODE_FILTER, flags, &raw const program)
    };
    if listener < 0 {
        return Ok(());
    }
    // SAFETY: the descriptor is new, and nothing else owns it.
    let listener = unsafe { OwnedFd::from_raw_fd(listener as RawFd) };
    let (descriptors, mut space) = ([listener.as_fd()], [MaybeUninit::uninit(); PARCEL_BYTES]);
    let mut parcel = SendAncillaryBuffer::new(&mut space);
    parcel.push(SendAncillaryMessage::ScmRights(&descriptors));
    sendmsg(sender, &[], &mut parcel, SendFlags::empty())?;
    Ok(())
}

impl Gate {
    /// The gate that a program, now started, has sent.
    pub fn receive(receiver: &UnixDatagram) -> Option<Self> {
        let mut space = [MaybeUninit::uninit(); PARCEL_BYTES];
        let mut parcel = RecvAncillaryBuffer::new(&mut space);
        let flags = RecvFlags::DONTWAIT | RecvFlags::CMSG_CLOEXEC;
        recvmsg(receiver, &mut [], &mut parcel, flags).ok()?;
        match parcel.drain().next()? {
            RecvAncillaryMessage::ScmRights(mut descriptors) => descriptors.next().map(Self),
            _ => None,
        }
    }

    /// Lets one waiting birth happen. Call it only when the gate is readable.
    pub fn admit(&self) -> Option<Birth> {
        // SAFETY: the struct is plain numbers, and the kernel wants it zeroed.
        let mut request: libc::seccomp_notif = unsafe { zeroed() };
        let gate = self.0.as_raw_fd();
        // SAFETY: this request writes one `seccomp_notif`.
        if unsafe { libc::ioctl(gate, libc::SECCOMP_IOCTL_NOTIF_RECV, &raw mut request) } != 0 {
            return None;
        }
        let flags = libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32;
        let response = libc::seccomp_notif_resp { id: request.id, val: 0, error: 0, flags };
        // SAFETY: this request reads one `seccomp_notif_resp`. It fails if the caller has died.
        unsafe { libc::ioctl(gate, libc::SECCOMP_IOCTL_NOTIF_SEND, &raw const response) };
        let is_thread = c_long::from(request.data.nr) == libc::SYS_clone
            && request.data.args[0] & libc::CLONE_THREAD as u64 != 0;
        Some(if is_thread { Birth::Thread } else { Birth::Process })
    }
}

impl AsFd for Gate {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.as_fd()
    }
}
