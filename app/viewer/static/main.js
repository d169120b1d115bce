// Puts the page together.

const embedded = JSON.parse(byId("embedded").textContent);
const source = embedded ? new FileSource(embedded) : new ServerSource();
const address = new Address();
const viewer = new Viewer(source, address);
bindControls(viewer);
addEventListener("hashchange", ({ newURL }) => viewer.open(address.read(newURL)));
viewer.open(address.read(location.href));
source.feed(viewer);
