// The creases and streaks within a sheet. They lie along the contours of its dye.

// How many creases a unit of depth adds, so that they bend towards the outline.
const BEND = 0.8;
// A crease's light beside the sheet's, its width on its sharp side, and how much wider its other side is.
const CREASE_LIGHT = 3.0;
const CREASE_WIDTH = 0.0011;
const CREASE_TAIL = 3.0;
// Where it lies between two whole counts, with room for that side.
const CREST = 0.3;
// In cells. A finer one would break into beads, so it is drawn wider and fainter.
const FINEST_CREASE = 0.75;
// Creases come and go along their length. From -1 for never there to 2 for always.
const CREASE_PRESENCE = 0.75;
// Softer streaks lie among them: so many for each crease, which fade as they get this few cells apart.
const STREAK_PITCH = 1.9;
const STREAK_CELLS = 3.0;
// A calm flame has neither. They come in this quickly above the fuel, and in full from this flicker.
const ONSET = 2.2;
const FULL_FLICKER = 0.5;

struct Grain {
    // The light of a crease, as a share of the sheet's.
    crease: vec4f,
    // From -1 to 1.
    streak: vec4f,
}

fn grain_of(skin: Skin, gas: Gas) -> Grain {
    let count = gas.dye + BEND * skin.depth;
    let across = dpdxFine(count);
    let down = dpdyFine(count);
    let per_cell = sqrt(across * across + down * down + 1e-5);

    let wanted = CREASE_WIDTH * frame.flame_size * f32(frame.grid.y);
    let width = max(wanted, FINEST_CREASE);
    let within = fract(count);
    let side = select(vec4f(width), vec4f(max(CREASE_TAIL * wanted, width)), within > vec4f(CREST));
    let off = (within - CREST) / (per_cell * side);
    // It ends before its neighbours start, and is left out where they crowd.
    let apart = saturate(2.0 - abs(4.0 * within - 2.0)) * saturate(1.0 - 2.0 * width * per_cell);
    let presence = saturate(CREASE_PRESENCE + wave(gas.turn.zwxy + 0.38 * floor(count)));

    // A second wave makes their spacing uneven.
    let streak = wave(STREAK_PITCH * count + 0.3 * wave(0.61 * count + gas.turn.zwxy));
    let unrest = saturate(frame.flicker / FULL_FLICKER) * saturate(ONSET * (1.0 - gas.youth));
    return Grain(
        unrest * CREASE_LIGHT * sqrt(wanted / width) * apart * presence / (1.0 + off * off),
        unrest * streak * saturate(1.0 - STREAK_PITCH * STREAK_CELLS * per_cell),
    );
}
