export const unexplained = (u) => u.filter((x)=>!/ logs:/.test(x));
