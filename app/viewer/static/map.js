// The robot on its map, with the sites that it has worked and the places that it has just been.

const BASE_WIDTH = 0.67;
const MAP_MARGIN = 1.5;
const TRAIL_POSES = 40;

class MapPanel {
  #floor;

  constructor(redraw) {
    this.#floor = new Picture(new Image(), redraw);
  }

  draw(run, index, time) {
    const poses = run.events("pose");
    byId("map-panel").hidden = !poses.length;
    if (!poses.length) return;
    const { pen, width, height } = freshCanvas(byId("map"));
    const sites = run.events("site");
    const toScreen = this.#framing([...poses.map(({ pose }) => pose), ...sites.map(({ surface }) => surface)], width, height);
    const inFrame = ([x, y, yaw], paint) => {
      const { a, b, c, d, e, f } = toScreen.translate(x, y).rotate((yaw * 180) / Math.PI);
      pen.save();
      pen.transform(a, b, c, d, e, f);
      paint();
      pen.restore();
    };
    const [map] = run.events("map");
    const url = map && run.imageUrl("map");
    if (url && this.#floor.want(url) === "ready") inFrame(map.origin, () => this.#drawFloor(pen, map.size));

    const now = Math.max(Math.min(lastUpTo(poses, "time", time), lastUpTo(poses, "index", index)), 0);
    pen.fillStyle = `${colour("running")}66`;
    for (const { pose } of poses.slice(Math.max(now - TRAIL_POSES, 0), now)) {
      inFrame(pose, () => pen.fill(new Path2D("M.12 0L-.08 .07V-.07z")));
    }
    inFrame(poses[now].pose, () => this.#drawBase(pen));
    for (const { name, surface } of sites) {
      const { x, y } = toScreen.transformPoint({ x: surface[0], y: surface[1] });
      pen.fillStyle = colour("good");
      pen.fillRect(x - 3, y - 3, 6, 6);
      pen.fillStyle = colour("text");
      // Behind the wall, where the robot never stands.
      const half = pen.measureText(name).width / 2;
      const centre = x + (half + 7) * Math.cos(surface[2]);
      pen.fillText(name, clamp(centre, half, width - half) - half, y + 4 - 12 * Math.sin(surface[2]));
    }
  }

  /** The transform from the map to the canvas that shows all these places. */
  #framing(places, width, height) {
    const [[left, right], [bottom, top]] = [0, 1].map((axis) => [
      places.reduce((least, place) => Math.min(least, place[axis]), Infinity) - MAP_MARGIN,
      places.reduce((most, place) => Math.max(most, place[axis]), -Infinity) + MAP_MARGIN,
    ]);
    const scale = Math.min(width / (right - left), height / (top - bottom));
    return new DOMMatrix().translate(width / 2, height / 2).scale(scale, -scale).translate(-(left + right) / 2, -(bottom + top) / 2);
  }

  #drawFloor(pen, [width, height]) {
    // The picture is white where the floor is free, and its black must leave the panel as it is.
    pen.fillStyle = colour("panel");
    pen.fillRect(-1e4, -1e4, 2e4, 2e4);
    Object.assign(pen, { globalCompositeOperation: "lighter", globalAlpha: 0.11 });
    pen.drawImage(this.#floor.image, 0, 0, width, height);
  }

  #drawBase(pen) {
    pen.fillStyle = colour("running");
    pen.beginPath();
    pen.roundRect(-BASE_WIDTH / 2, -BASE_WIDTH / 2, BASE_WIDTH, BASE_WIDTH, 0.1);
    pen.fill();
    pen.fillStyle = colour("page");
    pen.fill(new Path2D("M.27 0L-.12 .18V-.18z"));
  }
}
