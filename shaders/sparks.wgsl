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
    // In a loop that is shorter than a life, several slots hold the same spark, a lap apart.
    let laps = max(u32(LIFETIME.y / frame.period), 1u);
    let identity = id.x / laps;
    let nature = random(identity, 0u);
    let lives = max(round(f32(laps) * frame.period / mix(LIFETIME.x, LIFETIME.y, nature.x)), 1.0);
    let lived = (frame.time / frame.period + f32((frame.lap + id.x) % laps)) * lives / f32(laps) + nature.y;

    var spark = sparks[id.x];
    if fract(lived) < spark.age {
        spark = born(identity, u32(lived) % u32(lives));
        spark.heat *= f32((identity + 1u) * laps <= frame.spark_count);
    }
    // Heavier sparks lag behind the eddies, and the lightest outrun the flames.
    let blown = wind_at(saturate(wrapped(to_fractions(spark.position)))) * mix(WIND_SHARE.x, WIND_SHARE.y, nature.z);
    spark.velocity = mix(spark.velocity, blown, 1.0 - exp(-frame.dt * mix(AGILITY.x, AGILITY.y, nature.z)));
    spark.position += spark.velocity * frame.dt;
    if WRAP {
        spark.position = to_heights(wrapped(to_fractions(spark.position)));
    }
    spark.heat = max(spark.heat - frame.quench * frame.dt, 0.0);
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
    let velocity = wind_at(to_fractions(place)) + (luck.xy - 0.5) * SCATTER * frame.speed;
    return Spark(place, velocity, smoothstep(KINDLING.x, KINDLING.y, hottest) * mix(DULLEST, 1.0, luck.z), 0.0);
}
