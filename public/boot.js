// Says in words why the page did not start. Once the app is running, it reports its own failures.
(() => {
  const explain = (cause) => {
    const boot = document.getElementById("boot");
    if (!boot || boot.hidden || boot.getAttribute("role") === "alert") return;
    const advice =
      typeof WebAssembly === "undefined"
        ? "This browser has WebAssembly switched off or is too old."
        : location.protocol === "file:"
          ? "Browsers do not run it from a folder: put the files on a web server."
          : `Check the connection and reload. (${cause})`;
    boot.setAttribute("role", "alert");
    boot.textContent = `Store Manager could not start. ${advice}`;
  };
  // A script that fails to load tells only listeners in the capture phase.
  addEventListener("error", (event) => explain(event.message || "A file did not load."), true);
  addEventListener("unhandledrejection", (event) => explain(event.reason?.message ?? event.reason));
})();
