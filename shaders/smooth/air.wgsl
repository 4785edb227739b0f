// Works out the velocity, the cooling and the fuel of up to four layers, on a coarse grid.
// All of them vary slowly from cell to cell, so the step only has to interpolate them.

override LAYERED = false;

// Eddies die down within this distance of the picture's edges.
const CALM_EDGE = 0.025;
// The heat that rises at just the flow's own speed.
const NEUTRAL_HEAT = 0.5;
// The noise moves at the gas's top speed, so it is squeezed by this share of the gas's lag.
const SQUEEZE = 0.6;
// How much less a puff cools than the neck below it.
const PUFF_COOLING = 0.6;
// The pinch of young sheets and of old ones, beside that of one painted layer.
const SHEET_PINCH = vec2f(1.1, 0.085);
// Sheets start this far from the fuel's own outline, for each unit of flicker.
const FUEL_WANDER = 0.002;
// Heat lost in a second deep in the fuel.
const SETTLING_RATE = 6.0;
const DOUSED_LOSS = 4.0;

@compute @workgroup_size(8, 8)
fn stir(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= frame.air_points) {
        return;
    }
    let uv = wrapped(vec2f(id.xy * frame.air_spacing) / vec2f(frame.grid));
    let p = to_heights(uv);
    let heading = steer(p);
    let drift = heading * frame.speed;
    let along = heading / max(length(heading), 1e-4);
    let plume = plume_at(p, along);
    let dt = frame.dt * plume.pace;
    let warmth = textureSampleLevel(haze, clamped, uv, 0.0);

    let squeeze = heading * SQUEEZE * plume.lag / max(length(heading), 0.2);
    // Sheets are fast, so they meet the noise halfway along their step.
    let in_noise = p + squeeze - select(vec2f(0.0), 0.5 * drift * frame.surge * frame.dt, LAYERED);
    let noise = shared_noise(in_noise, heading);

    // Hot gas rises faster than cool, and draws in the air beside it.
    let lift = 1.0 + frame.buoyancy * (warmth.x - NEUTRAL_HEAT) + plume.roll.x;
    let side = vec2f(along.y, -along.x);
    let pinch = frame.pinch * select(1.0, mix(SHEET_PINCH.y, SHEET_PINCH.x, sqrt(plume.youth)), LAYERED) * frame.flame_size;
    // Eddies do not cross the picture's edges, beyond which there is no heat to fetch.
    let freedom = saturate(inset(p) / CALM_EDGE);
    let velocity = drift * lift + (frame.turbulence * shared_eddy(noise, plume.youth) + side * (pinch * dot(side, warmth.yz) + length(drift) * plume.roll.y)) * freedom;
    if id.z == 0u {
        textureStore(wind_out, id.xy, vec4f(velocity * plume.pace, plume.youth, backlight(p, uv, warmth.x, noise.flicker)));
        if LAYERED {
            textureStore(course_out, id.xy, vec4f(heading, squeeze));
        }
    }

    let wander = select(0.0, FUEL_WANDER * frame.flicker * frame.flame_size, LAYERED) * noise.ripple * free_to_wander(p);
    let crossing = cross_fuel(p + wander, velocity * dt, plume.from_fuel);
    var layers = painted_layer(noise, warmth.x);
    if LAYERED {
        // Gas takes the fuel as it was where and when they met, or each step would leave a rib.
        let since = saturate(crossing.since);
        let richness = fuel_noise(p - since * velocity * dt, heading, id.z, (since - 0.5) * frame.dt);
        let burnt_for = plume.from_fuel + fuel_upwind(p + wander, along);
        layers = sheet_layers(noise, own_noise(in_noise, heading, id.z), richness, warmth.x, plume.youth, burnt_for);
        if LICKING {
            layers = round_a_face(layers, id.z, p, along, richness.x, crossing.mean, plume.from_fuel);
        }
        textureStore(soot_out, id.xy + vec2u(0u, id.z * frame.air_points.y), sqrt(layers.soot * layers_in(id.z) / MOST_SOOT));
    }

    let to_cells = dt * f32(frame.grid.y);
    let back_x = -(velocity.x + frame.turbulence * freedom.x * layers.eddy_x) * to_cells;
    let back_y = (velocity.y + frame.turbulence * freedom.y * layers.eddy_y) * to_cells;
    let in_open = frame.cooling * layers.cooling * max(1.0 - PUFF_COOLING * plume.puff, 0.0);
    // Deep in the fuel, heat has to fall back to the fuel's own, or it would keep every flare for ever.
    let settling = SETTLING_RATE * crossing.deep;
    let at_edges = margin_cooling(p, drift, noise.chill) + inflow_cooling(p, p - velocity * dt, crossing.mean);
    let doused = is_doused(p);
    let unfed = 1.0 - crossing.mean * layers.catching;
    let loss = select((in_open * unfed + settling * layers.catching + at_edges) * dt + frame.quench * frame.dt, vec4f(DOUSED_LOSS), doused);
    let level = fuel_heat(crossing.thickest, noise.flicker) * layers.fuel - in_open * dt * crossing.since * unfed;

    for (var channel = 0u; channel < min(frame.layers - 4u * id.z, 4u); channel++) {
        let burning = select(vec2f(level[channel], crossing.cover * layers.catching[channel]), vec2f(0.0), doused);
        let motion = bitcast<vec3u>(vec3f(back_x[channel], back_y[channel], loss[channel]));
        textureStore(air_out, id.xy + vec2u(0u, (4u * id.z + channel) * frame.air_points.y), vec4u(motion, pack2x16unorm(burning)));
    }
}

// Fuel along the picture's edge has to stay there.
fn free_to_wander(p: vec2f) -> vec2f {
    return saturate(inset(p) / CALM_EDGE - 1.0);
}
