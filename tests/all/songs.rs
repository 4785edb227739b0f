//! Exports with a file's sound.

use lieska::Size;

use crate::support::*;

/// A kick at each of these times.
fn kicks(folder: &Folder, name: &str, times: &[f64], seconds: f64) {
    let kick = |time: &f64| format!("gte(t,{time})*sin(500*(t-{time}))*exp(-20*abs(t-{time}))");
    let wave = times.iter().map(kick).collect::<Vec<_>>().join("+");
    succeed(&mut folder.program("ffmpeg", &format!("-f lavfi -i aevalsrc='0.8*({wave})':s=44100:d={seconds} {name}")));
}

/// It shows the beat at once, since a tint has no past.
fn flashing(folder: &Folder) -> &'static str {
    folder
        .write("flash.wgsl", "fn tint(colour: vec3f, heat: f32, p: vec2f, t: f32) -> vec3f { return vec3f(beat()); }");
    "classic --fuel wall --tint flash.wgsl --size 16x16"
}

/// When the picture and the sound last start, in seconds.
fn last_onsets(folder: &Folder, name: &str, rate: f64) -> [f64; 2] {
    let light: Vec<f64> =
        folder.decoded(name, Size::new(16, 16)).iter().map(|frame| f64::from(frame[4 * 136])).collect();
    let bytes = succeed(&mut folder.program("ffmpeg", &format!("-v error -i {name} -ac 1 -ar 8000 -f f32le -"))).stdout;
    let loud: Vec<usize> = (0..)
        .zip(bytes.as_chunks().0)
        .filter(|(_, bytes)| f32::from_le_bytes(**bytes).abs() > 0.2)
        .map(|(at, _)| at)
        .collect();
    let onset = loud.windows(2).rfind(|pair| pair[1] - pair[0] > 2000).unwrap()[1];
    [(1 + light.windows(2).rposition(|pair| pair[1] > pair[0] + 80.0).unwrap()) as f64 / rate, onset as f64 / 8000.0]
}

#[test]
#[ignore = "needs ffmpeg"]
fn a_video_has_its_songs_length_and_sound_and_the_same_bytes_each_time() {
    let folder = Folder::new();
    let fire = flashing(&folder);
    for (song, video) in [("a.mp3", "a.mp4"), ("b.flac", "b.webm"), ("c.opus", "c.mov")] {
        kicks(&folder, song, &[0.3, 1.2], 1.51);
        let [first, second] = [(); 2].map(|()| {
            folder.run(&format!("render {fire} --audio {song} --fps 30 -o {video}"));
            folder.read(video)
        });
        assert!(first == second && folder.decoded(video, Size::new(16, 16)).len() == 46, "{video}");
        let [seen, heard] = last_onsets(&folder, video, 30.0);
        assert!((seen - 1.2).abs() < 0.034 && (heard - 1.2).abs() < 0.01, "{video}: {seen} {heard}");
    }
    assert_eq!(folder.names().len(), 7);
    assert_eq!(folder.frames("classic --audio a.mp3 --fps 10", Size::new(8, 8)).0.len(), 16);
}

#[test]
#[ignore = "needs ffmpeg"]
fn sound_and_picture_are_within_a_frame_after_ten_minutes() {
    let folder = Folder::new();
    kicks(&folder, "long.mp3", &[1.0, 600.5], 601.0);
    // The flames all but stand still, to save their steps.
    folder.run(&format!("render {} --set time-scale=0.01 --audio long.mp3 --fps 29.97 -o long.mp4", flashing(&folder)));
    let [seen, heard] = last_onsets(&folder, "long.mp4", 30.0 / 1.001);
    assert!((seen - heard).abs() < 0.034 && (heard - 600.5).abs() < 0.01, "{seen} {heard}");
}

#[test]
#[ignore = "needs ffmpeg"]
fn a_song_with_scraps_and_a_cover_plays_and_what_is_no_song_is_named() {
    let folder = Folder::new();
    kicks(&folder, "a.mp3", &[0.1], 1.0);
    folder.draw("cover.png", 64, 64, |_, _| [9; 4]);
    succeed(&mut folder.program("ffmpeg", "-i a.mp3 -i cover.png -map 0 -map 1 -c copy b.mp3"));
    let whole = folder.read("b.mp3");
    folder.write("-c.mp3", [&whole[..5000], &[7; 300], &whole[5000..], b"scraps"].concat());
    folder.run("render classic --size 16x16 --audio ./-c.mp3 --seconds 2 --fps 10 -o c.mp4");
    assert_eq!(folder.decoded("c.mp4", Size::new(16, 16)).len(), 20);

    folder.run("render classic --size 16x16 --frames 2 -o mute.mp4");
    folder.write("list.mp3", "#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\na.mp3\n#EXT-X-ENDLIST\n");
    for (status, arguments, words) in [
        (1, "--audio mute.mp4 -o x.mp4", &["mute.mp4", "no sound"][..]),
        (1, "--audio list.mp3 -o x.mp4", &["list.mp3", "no readable sound"]),
        (1, "--audio mic -o x.mp4", &["mic", "no such file"]),
        (1, "--audio c.mp4 -o c.mp4", &["c.mp4"]),
        (2, "--audio a.mp3 --parts -o x.mp4", &["--parts"]),
        (2, "--audio a.mp3 --react glow=loud:0..1 -o x.mp4", &["glow", "bass"]),
    ] {
        assert_mentions(&folder.fail(status, &format!("render classic --size 16x16 {arguments}")), words);
    }
    assert!(!folder.names().iter().any(|name| name.contains("x.")));
}
