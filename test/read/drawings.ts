// DrawingML, from lengths in points.
export const emu = (points) => Math.round(points * 12_700);

export const solid = (colour, change = "") =>
  `<a:solidFill><a:srgbClr val="${colour}">${change}</a:srgbClr></a:solidFill>`;
export const TINT = solid("FFFF00", '<a:alpha val="30000"/>');

export const place = ([x, y, width, height], inner = "", attributes = "") =>
  `<a:xfrm ${attributes}><a:off x="${emu(x)}" y="${emu(y)}"/><a:ext cx="${emu(width)}" cy="${emu(height)}"/>${inner}</a:xfrm>`;

export const picture = (id, box = [0, 0, 0, 0]) =>
  `<p:pic><p:blipFill><a:blip r:embed="${id}"/></p:blipFill><p:spPr>${place(box)}</p:spPr></p:pic>`;
