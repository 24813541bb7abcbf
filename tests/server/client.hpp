#pragma once

#include <arpa/inet.h>
#include <fmt/core.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <stdexcept>
#include <string>

#include "http.hpp"

namespace navkiln::test {

inline std::string request_text(const std::string& line, const std::string& body = {},
                                const std::string& headers = {}) {
  return fmt::format("{} HTTP/1.1\r\nHost: localhost\r\n{}Content-Length: {}\r\n\r\n{}", line,
                     headers, body.size(), body);
}

// A connection to the test's own server on loopback, which sends bytes just as they are given.
class Client {
 public:
  explicit Client(const std::string& url)
      : socket_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
    const timeval patience{.tv_sec = 20};
    setsockopt(socket_, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    const sockaddr_in address{.sin_family = AF_INET,
                              .sin_port = htons(std::stoi(url.substr(url.rfind(':') + 1))),
                              .sin_addr = {htonl(INADDR_LOOPBACK)}};
    if (connect(socket_, reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0) return;
    close(socket_);
    throw std::runtime_error("cannot connect to " + url);
  }
  Client(const Client&) = delete;
  Client& operator=(const Client&) = delete;
  ~Client() { close(socket_); }

  void send(const std::string& bytes) const {
    (void)::send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
  }
  void stop_sending() const { shutdown(socket_, SHUT_WR); }

  // Its status is 0 if the server has closed the connection.
  server::Reply receive() {
    while (input_.find("\r\n\r\n") == std::string::npos) {
      if (!read_more()) return {.status = 0};
    }
    head = take(input_.find("\r\n\r\n") + 4);
    const std::string label = "Content-Length: ";
    const std::size_t at = head.find(label);
    const std::size_t size =
        at == std::string::npos ? 0 : std::stoul(head.substr(at + label.size()));
    while (input_.size() < size) {
      if (!read_more()) return {.status = 0};
    }
    return {std::stoi(head.substr(head.find(' '))), take(size)};
  }

  server::Reply exchange(const std::string& bytes) {
    send(bytes);
    return receive();
  }

  // All that comes until the server closes the connection.
  std::string receive_all() {
    while (read_more()) {
    }
    return take(input_.size());
  }

  std::string head;  // the status line and headers of the last reply

 private:
  bool read_more() {
    std::array<char, 4096> bytes{};
    const ssize_t count = recv(socket_, bytes.data(), bytes.size(), 0);
    if (count < 0 && errno == EAGAIN) throw std::runtime_error("the server does not answer");
    if (count > 0) input_.append(bytes.data(), count);
    return count > 0;
  }

  std::string take(std::size_t count) {
    std::string taken = input_.substr(0, count);
    input_.erase(0, count);
    return taken;
  }

  int socket_;
  std::string input_;
};

}  // namespace navkiln::test
