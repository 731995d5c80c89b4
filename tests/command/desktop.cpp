#include "command/desktop.hpp"

#include <array>
#include <span>

#include <X11/Xlib.h>
#include <X11/Xutil.h>

namespace baton::test {

struct Desktop::Connection {
  ~Connection() { XCloseDisplay(display); }

  Atom atom(const char* name) const { return XInternAtom(display, name, False); }
  void send(XEvent event) const {
    event.xany.window = window;
    XSendEvent(display, window, False, NoEventMask, &event);
    XSync(display, False);
  }
  std::string title_of(Window of) const {
    XTextProperty property{};
    if (XGetTextProperty(display, of, &property, atom("_NET_WM_NAME")) == 0) return {};
    std::string title{reinterpret_cast<char*>(property.value), property.nitems};
    XFree(property.value);
    return title;
  }

  // One test at a time has the pointer and the screen. The claim ends with the connection.
  bool claim() const {
    const Atom turn = atom("BATON_TEST_DESKTOP");
    XGrabServer(display);
    const bool is_free = XGetSelectionOwner(display, turn) == None;
    if (is_free)
      XSetSelectionOwner(display, turn,
                         XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0),
                         CurrentTime);
    XUngrabServer(display);
    XSync(display, False);
    return is_free;
  }

  Display* display = nullptr;
  Window window = 0;
  Time time = 0;
};

Desktop::Desktop() {
  XSetErrorHandler([](Display*, XErrorEvent*) { return 0; });  // a window may go at any moment
  const auto connect = [&](const char* name) {
    Display* display = XOpenDisplay(name);
    x_.reset(display ? new Connection{display} : nullptr);
    if (x_ && XGetSelectionOwner(display, x_->atom("WM_S0")) == None &&
        eventually([&] { return x_->claim(); }))
      name_ = DisplayString(display);
  };
  connect(nullptr);
  if (!name_.empty()) return;
  Process& server = server_.emplace(std::vector<std::string>{"Xvfb", "-displayfd", "1", "-nolisten", "tcp",
                                                             "-noreset", "-screen", "0", "1400x900x24"});
  if (eventually([&] { return server.out().ends_with('\n') || server.has_ended(); }) && !server.has_ended())
    connect((':' + std::to_string(std::stoi(server.out()))).c_str());
}

Desktop::~Desktop() = default;

bool Desktop::find_window(std::string_view title_start) {
  Window root = 0;
  Window parent = 0;
  Window* children = nullptr;
  unsigned count = 0;
  XQueryTree(x_->display, DefaultRootWindow(x_->display), &root, &parent, &children, &count);
  x_->window = 0;
  for (const Window child : std::span{children, count})
    if (XWindowAttributes attributes{}; XGetWindowAttributes(x_->display, child, &attributes) != 0 &&
                                        attributes.map_state == IsViewable &&
                                        x_->title_of(child).starts_with(title_start))
      x_->window = child;
  XFree(children);
  if (x_->window != 0) XSetInputFocus(x_->display, x_->window, RevertToPointerRoot, CurrentTime);
  return x_->window != 0;
}

std::string Desktop::title() const {
  return x_->title_of(x_->window);
}

Image Desktop::capture() const {
  XWindowAttributes window{};
  XGetWindowAttributes(x_->display, x_->window, &window);
  XImage* pixels = XGetImage(x_->display, x_->window, 0, 0, window.width, window.height, AllPlanes, ZPixmap);
  if (!pixels) throw std::runtime_error{"the window is gone"};
  Image image{{window.width, window.height}};
  image.pixels.resize(std::size_t{1} * window.width * window.height);
  const auto* bgra = reinterpret_cast<const unsigned char*>(pixels->data);
  for (glm::vec4& pixel : image.pixels) {
    pixel = {bgra[2], bgra[1], bgra[0], 255};
    bgra += 4;
  }
  XDestroyImage(pixels);
  return image;
}

void Desktop::type(std::string_view keys) const {
  for (const char key : keys) {
    const KeySym symbol = key >= ' ' ? key : 0xFF00 + (key == '\n' ? '\r' : key);
    for (const int kind : {KeyPress, KeyRelease})
      x_->send({.xkey = {.type = kind,
                         .time = x_->time += 100,
                         .keycode = XKeysymToKeycode(x_->display, symbol),
                         .same_screen = True}});
  }
}

void Desktop::move_pointer(glm::ivec2 to) const {
  XWarpPointer(x_->display, None, x_->window, 0, 0, 0, 0, to.x, to.y);
  XSync(x_->display, False);
}

void Desktop::button(unsigned number, bool is_down) const {
  x_->send({.xbutton = {.type = is_down ? ButtonPress : ButtonRelease, .button = number}});
}

void Desktop::resize(glm::ivec2 size) const {
  XResizeWindow(x_->display, x_->window, size.x, size.y);
  XSync(x_->display, False);
}

// What a window manager does, by the ICCCM.
void Desktop::set_minimised(bool is_minimised) const {
  const std::array<long, 2> state{is_minimised ? IconicState : NormalState, None};
  XChangeProperty(x_->display, x_->window, x_->atom("WM_STATE"), x_->atom("WM_STATE"), 32, PropModeReplace,
                  reinterpret_cast<const unsigned char*>(state.data()), 2);
  (is_minimised ? XUnmapWindow : XMapWindow)(x_->display, x_->window);
  XSync(x_->display, False);
}

void Desktop::close_window() const {
  XEvent event{.xclient = {.type = ClientMessage, .message_type = x_->atom("WM_PROTOCOLS"), .format = 32}};
  event.xclient.data.l[0] = static_cast<long>(x_->atom("WM_DELETE_WINDOW"));
  x_->send(event);
}

}  // namespace baton::test
