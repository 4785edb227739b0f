//! Sound devices, on a PulseAudio server of the test's own.
#![cfg(target_os = "linux")]

use crate::live::*;
use crate::support::*;

/// It burns only while there is bass.
const LISTENING: &str = "--react lit=bass:0..1 --set front=left";

fn server(folder: &Folder) -> Running {
    std::fs::create_dir_all(folder.on_shelf("")).unwrap();
    let socket = format!("module-native-protocol-unix auth-anonymous=1 socket={}", folder.on_shelf("sound").display());
    let mut command =
        folder.program("pulseaudio", "-n --daemonize=no --use-pid-file=no --exit-idle-time=-1 --disable-shm");
    command.args(["-L", &socket, "-L", "module-null-sink sink_name=speakers"]);
    let server = quietly(command.env("HOME", folder.on_shelf("")).env("XDG_RUNTIME_DIR", folder.on_shelf("")));
    eventually("the server starts", || {
        folder.program("pactl", "get-sink-volume speakers").output().unwrap().status.success()
    });
    server
}

fn hum(folder: &Folder) {
    succeed(&mut folder.program("ffmpeg", "-f lavfi -i sine=80:d=100 hum.wav"));
}

fn is_burning([red, ..]: [f64; 4]) -> bool {
    red > 60.0
}

#[test]
#[ignore = "needs PulseAudio and ffmpeg"]
fn a_device_is_listed_followed_missed_and_picked_up_again_and_no_other_takes_its_place() {
    let folder = Folder::new();
    assert_mentions(&folder.fail(1, "stream --audio mic"), &["mic", "PulseAudio"]);
    let (mut pulse, ()) = (server(&folder), hum(&folder));
    let plug_in = |folder: &Folder| {
        text(&succeed(&mut folder.program("pactl", "load-module module-null-sink sink_name=deck")).stdout)
    };
    let play = |folder: &Folder, sink: &str| quietly(&mut folder.program("paplay", &format!("-d {sink} hum.wav")));
    let module = plug_in(&folder);
    assert_mentions(&text(&folder.run("list")), &["Sound devices\n  system", "\n  mic", "deck.monitor"]);
    assert_mentions(&folder.fail(1, "stream --audio monitor"), &["monitor", "no one device"]);

    let live = Live::start(folder, &format!("{PLAIN_FIRE} {LISTENING} --audio DECK"));
    let (_elsewhere, playing) = (play(&live.folder, "speakers"), play(&live.folder, "deck"));
    live.sees("fire", is_burning);
    drop(playing);
    succeed(&mut live.folder.program("pactl", &format!("unload-module {module}")));
    live.hears("waiting for the sound of deck.monitor");
    live.sees("calm", |[red, ..]| red == 0.0);
    for round in 1..=2 {
        plug_in(&live.folder);
        let _playing = play(&live.folder, "deck");
        eventually("it is back", || live.log().matches("is back").count() == round);
        live.sees("fire again", is_burning);
        drop(pulse);
        live.sees("calm again", |[red, ..]| red == 0.0);
        pulse = server(&live.folder);
    }
    assert_eq!(live.quit().matches("waiting").count(), 3);
}

#[test]
#[ignore = "needs PulseAudio and ffmpeg"]
fn a_file_plays_aloud_and_pauses_and_without_a_speaker_still_drives_the_fire() {
    let folder = Folder::new();
    let (_pulse, ()) = (server(&folder), hum(&folder));
    let listener = Live::start(folder, &format!("{PLAIN_FIRE} {LISTENING} --audio system"));
    let arguments = format!("{PLAIN_FIRE} {LISTENING} --audio {}", listener.folder.path("hum.wav"));
    let mute = Live::start(Folder::new(), &arguments);
    mute.sees("fire with no speaker", is_burning);
    assert_eq!(mute.quit().matches("cannot be played aloud").count(), 1);
    assert!(!listener.frames().into_iter().any(is_burning));

    let folder = Folder::new();
    std::fs::create_dir(folder.on_shelf("")).unwrap();
    std::os::unix::fs::symlink(listener.folder.on_shelf("sound"), folder.on_shelf("sound")).unwrap();
    let mut player = Live::start(folder, &arguments);
    listener.sees("the other's sound", is_burning);
    player.say("pause");
    listener.sees("silence", |[red, ..]| red == 0.0);
    player.say("play");
    listener.sees("sound again", is_burning);
    assert!(!player.quit().contains("cannot"));
}
