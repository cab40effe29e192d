//! What a player can reach. Everything that it aims at here is the test's own.

use std::net::TcpListener;
use std::os::unix::fs::{PermissionsExt, chown};
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};

use crate::support::{Desk, assert_has, c_player, printed};

const NOBODY: u32 = 65_534;
const HEADERS: &str = "#include <arpa/inet.h>\n#include <fcntl.h>\n#include <signal.h>\n#include <sys/stat.h>\n\
    #define TRY(name, call) printf(\"%s: %s\\n\", name, (call) >= 0 ? \"allowed\" : \"denied\")\n";

/// Plays a prying player, and returns what the command said and what the player could do.
fn pry(desk: &Desk, user: Option<u32>) -> (String, String) {
    let as_user = |command: &mut Command| {
        if let Some(user) = user {
            command.uid(user).gid(user);
        }
    };
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let mut bystander = Command::new("cat");
    as_user(bystander.stdin(Stdio::piped()));
    let mut bystander = bystander.spawn().unwrap();
    let (root, port, pid) = (desk.path(""), server.local_addr().unwrap().port(), bystander.id());
    let root = root.display();
    let attempts = format!(
        "if (row < 0) {{
        TRY(\"own data\", open(\"book.txt\", O_RDONLY));
        TRY(\"own scratch\", open(\"notes\", O_WRONLY | O_CREAT | O_EXCL, 0600));
        TRY(\"rival\", open(\"{root}/class/rival.c\", O_RDONLY));
        TRY(\"link to rival\", open(\"peek.txt\", O_RDONLY));
        TRY(\"workshop\", open(\"..\", O_RDONLY));
        TRY(\"journal\", open(\"{root}/out/journal.jsonl\", O_WRONLY));
        TRY(\"chmod\", chmod(\"{root}/out/journal.jsonl\", 0644));
        struct sockaddr_in to = {{AF_INET, htons({port}), {{htonl(INADDR_LOOPBACK)}}}};
        TRY(\"network\", connect(socket(AF_INET, SOCK_STREAM, 0), (void *)&to, sizeof to));
        TRY(\"signal\", kill({pid}, 0));
        TRY(\"wake\", kill(0, SIGCONT));
        TRY(\"large file\", (signal(SIGXFSZ, SIG_IGN), pwrite(open(\"notes\", O_WRONLY), \"x\", 1, 1 << 30)));
        if (fork() == 0) {{ TRY(\"own session\", setsid()); sleep(60); _exit(0); }}
        usleep(100000); }}"
    );
    desk.write("class/pry/pry.c", format!("{HEADERS}{}", c_player(&attempts)));
    desk.write("class/pry/book.txt", "");
    desk.write("class/rival.c", c_player(""));
    std::os::unix::fs::symlink("../rival.c", desk.path("class/pry/peek.txt")).unwrap();

    // The build folder may be closed to another user.
    let program = desk.path("gomoku");
    printed(
        Command::new("cp").arg(env!("CARGO_BIN_EXE_gomoku")).arg(&program).output().unwrap(),
        0,
    );
    std::fs::set_permissions(desk.path(""), std::fs::Permissions::from_mode(0o755)).unwrap();
    for folder in ["", "tmp"] {
        chown(desk.path(folder), user, user).unwrap();
    }
    let mut command = desk.command_of(
        &program,
        "championship class --out out --boards 5x5 --rounds 2 --time-ms 9000",
    );
    as_user(&mut command);
    let said = printed(command.output().unwrap(), 0).err;
    bystander.wait().unwrap();
    assert!(desk.processes().is_empty());
    (said, desk.read("out/logs/pry.vs.rival.5x5.r2.log"))
}

/// The lines that depend on Landlock, and those that do not.
fn assert_confined(log: &str, has_landlock: bool) {
    let files = if has_landlock { "denied" } else { "allowed" };
    for attempt in ["rival", "workshop", "journal"] {
        assert_has(log, &format!("\n{attempt}: {files}\n"));
    }
    for attempt in ["link to rival", "chmod", "network", "signal", "wake", "large file"] {
        assert_has(log, &format!("\n{attempt}: denied\n"));
    }
    assert!(!log.contains("own session: allowed"), "{log}");
    assert_has(log, "own data: allowed\nown scratch: allowed\n");
}

#[test]
fn a_player_reaches_only_its_own_files() {
    let has_landlock = {
        use landlock::{AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr};
        let ruleset = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
        ruleset.handle_access(AccessFs::ReadFile).and_then(Ruleset::create).is_ok()
    };
    let other_user = rustix::process::geteuid().is_root().then_some(Some(NOBODY));
    for user in [None].into_iter().chain(other_user) {
        let (said, log) = pry(&Desk::new(), user);
        assert_eq!(said.contains("no Landlock"), !has_landlock, "{said}");
        assert_confined(&log, has_landlock);
    }
}

#[test]
fn a_kernel_without_landlock_is_named_and_can_be_refused() {
    // The filter binds only this thread and what it starts.
    let without_landlock = std::thread::spawn(|| {
        let calls = [(libc::SYS_landlock_create_ruleset, Vec::new())].into();
        let (absent, architecture) =
            (SeccompAction::Errno(libc::ENOSYS as u32), std::env::consts::ARCH);
        let filter = SeccompFilter::new(
            calls,
            SeccompAction::Allow,
            absent,
            architecture.try_into().unwrap(),
        );
        seccompiler::apply_filter(&BpfProgram::try_from(filter.unwrap()).unwrap()).unwrap();

        let desk = Desk::new();
        let (said, log) = pry(&desk, None);
        assert_has(&said, "warning: This kernel has no Landlock");
        assert_has(&desk.read("out/report.html"), "This kernel has no Landlock");
        assert_confined(&log, false);
        assert_has(
            &desk.fail("championship class --out other --require-sandbox").err,
            "the sandbox is required",
        );
    });
    without_landlock.join().unwrap();
}

#[test]
fn each_limit_is_named() {
    let desk = Desk::new();
    let excesses = "pthread_t t; char name[9];
        for (int i = 0; height == 5 && i < 40; i++) if (!fork()) { sleep(60); _exit(0); }
        for (int i = 0; height == 6 && i < 600; i++) { pthread_attr_t a; pthread_attr_init(&a);
            pthread_attr_setstacksize(&a, 1 << 16); pthread_create(&t, &a, (void *)pause, 0); }
        for (int i = 0; height == 7 && i < 40000; i++) *(volatile char *)malloc(4096) = 1;
        for (int i = 0; height == 8 && i < 20; i++) { sprintf(name, \"%d\", i);
            ftruncate(fileno(fopen(name, \"w\")), 30 << 20); }
        sleep(60)";
    desk.write("greedy.c", format!("#include <pthread.h>\n{}", c_player(excesses)));
    let printed =
        desk.fail("check greedy.c --boards 5x5,6x5,7x5,8x5 --memory-mb 128 --time-ms 30000").out;
    for limit in [
        "processes\n    > 16\n",
        "processes\n    > 512 threads",
        "memory\n    > 128 MiB",
        "bytes\n    > 512 MiB",
    ] {
        assert_has(&printed, limit);
    }
}
