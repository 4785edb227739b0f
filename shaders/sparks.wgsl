// Moves the sparks. Each lives a whole number of lives in a loop, so they repeat with the fire.

// Random places that a newborn spark tries. It starts at the hottest.
const TRIES = 12u;
// From the heaviest spark to the lightest: its share of the wind, and how quickly it follows, in 1/s.
const WIND_SHARE = vec2f(1.0, 1.7);
const AGILITY = vec2f(3.0, 9.0);
// The shortest life and the longest, in seconds.
const LIFETIME = vec2f(0.7, 1.7);
// The spread of a newborn spark's velocity, in flow speeds.
const SCATTER = 1.2;
// The haze between which sparks start to show, and the heat of the dullest.
const KINDLING = vec2f(0.15, 0.4);
const DULLEST = 0.55;

@compute @workgroup_size(64)
fn move_sparks(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= frame.spark_count {
        return;
    }
    let nature = random(id.x, 0u);
    let lives = max(round(frame.period / mix(LIFETIME.x, LIFETIME.y, nature.x)), 1.0);
    let lived = frame.time / frame.period * lives + nature.y;

    var spark = sparks[id.x];
    if fract(lived) < spark.age {
        spark = born(id.x, u32(lived) % u32(lives));
    }
    // Heavier sparks lag behind the eddies, and the lightest outrun the flames.
    let wind = wind_at(spark.position) * mix(WIND_SHARE.x, WIND_SHARE.y, nature.z);
    spark.velocity = mix(spark.velocity, wind, 1.0 - exp(-frame.dt * mix(AGILITY.x, AGILITY.y, nature.z)));
    spark.position += spark.velocity * frame.dt;
    spark.age = fract(lived);
    sparks[id.x] = spark;
}

fn born(index: u32, life: u32) -> Spark {
    var place = vec2f(0.0);
    var hottest = 0.0;
    for (var attempt = 1u; attempt <= TRIES; attempt++) {
        let uv = random(index, life * 16u + attempt).xy;
        let warmth = textureSampleLevel(haze, clamped, uv, 0.0).x;
        if warmth > hottest {
            place = to_heights(uv);
            hottest = warmth;
        }
    }
    let luck = random(index, life * 16u + 15u);
    let velocity = wind_at(place) + (luck.xy - 0.5) * SCATTER * frame.speed;
    return Spark(place, velocity, smoothstep(KINDLING.x, KINDLING.y, hottest) * mix(DULLEST, 1.0, luck.z), 0.0);
}

// In picture heights a second.
fn wind_at(p: vec2f) -> vec2f {
    let at = saturate(to_fractions(p)) * vec2f(frame.grid) / f32(frame.air_spacing);
    let point = min(vec2u(at), frame.air_points - 2u);
    let share = at - vec2f(point);
    let top = mix(back_at(point), back_at(point + vec2u(1u, 0u)), share.x);
    let bottom = mix(back_at(point + vec2u(0u, 1u)), back_at(point + 1u), share.x);
    return mix(top, bottom, share.y) * vec2f(-1.0, 1.0) / (f32(frame.grid.y) * frame.dt);
}

fn back_at(point: vec2u) -> vec2f {
    return bitcast<vec2f>(textureLoad(air, point, 0).xy);
}
