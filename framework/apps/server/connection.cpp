#include "connection.hpp"

#include <fmt/chrono.h>

#include <boost/asio/post.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/core/read_size.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>
#include <ctime>
#include <tuple>

#include "request_head.hpp"
#include "thread_own.hpp"

namespace navkiln::server {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using boost::system::error_code;

constexpr std::chrono::seconds time_to_linger{2};
constexpr std::chrono::seconds time_to_finish{5};  // for a slow client, once the server is stopping
constexpr std::size_t smallest_buffer = 4096;
constexpr const char* plain_http = "send plain HTTP/1.1; TLS and HTTP/2 need a proxy";
constexpr std::string_view go_ahead = "HTTP/1.1 100 Continue\r\n\r\n";

// Repeats are joined, as HTTP says.
std::optional<std::string> header(const http::fields& fields, http::field name) {
  std::optional<std::string> joined;
  for (auto [field, end] = fields.equal_range(name); field != end; ++field) {
    joined = (joined ? *joined + ", " : "") + std::string(field->value());
  }
  return joined;
}

bool expects_go_ahead(const http::request_header<>& message) {
  const std::optional<std::string> expectations = header(message, http::field::expect);
  return expectations && message.version() > 10 &&
         http::token_list(*expectations).exists("100-continue");
}

const std::string& date_now() {
  thread_local std::time_t second = -1;
  auto& text = thread_own<std::string, struct Date>();
  const std::time_t now = std::time(nullptr);
  if (std::exchange(second, now) != now) {
    text = fmt::format("{:%a, %d %b %Y %H:%M:%S} GMT", fmt::gmtime(now));
  }
  return text;
}

// Where the "1.1" of a whole request line stands, whatever its digits.
std::optional<std::size_t> find_version(std::string_view input) {
  constexpr std::string_view sample = " HTTP/1.1";
  const std::size_t end = input.find("\r\n");
  if (end == std::string_view::npos || end < sample.size()) return std::nullopt;
  const std::string_view found = input.substr(end - sample.size(), sample.size());
  const auto fits = [](char wanted, char c) {
    return wanted == '1' ? c >= '0' && c <= '9' : c == wanted;
  };
  if (!std::equal(sample.begin(), sample.end(), found.begin(), fits)) return std::nullopt;
  return end - 3;
}

class HttpConnection final : public Connection,
                             public std::enable_shared_from_this<HttpConnection> {
 public:
  HttpConnection(Socket socket, Loop& loop, Services& services)
      : socket_(std::move(socket)),
        loop_(loop),
        services_(services),
        limits_(services.router.limits()),
        place_(loop.connections.insert(loop.connections.end(), this)),
        buffer_(limits_.header_bytes + smallest_buffer) {
    ++services_.open_connections;
    error_code ignored;
    std::ignore = socket_.set_option(asio::ip::tcp::no_delay(true), ignored);
    const asio::ip::tcp::endpoint local = socket_.local_endpoint(ignored);
    local_address_ = local.address().to_string();
    local_authority_ =
        fmt::format("{}:{}", local.address().is_v6() ? "[" + local_address_ + "]" : local_address_,
                    local.port());
  }

  ~HttpConnection() override {
    loop_.connections.erase(place_);
    --services_.open_connections;
  }

  void read_header() {
    call_ = {};
    response_ = {};
    parser_.emplace();
    parser_->header_limit(limits_.header_bytes);
    parser_->body_limit(limits_.body_bytes);
    header_bytes_ = 0;
    enter(State::idle);
    parse_header();
  }

  void check_deadline(Clock::time_point now) override {
    if (state_ == State::working || now < deadline_) return;
    // An idle client would take a 408 for the reply to its next request.
    if (state_ == State::idle && has_input()) return enter(State::reading);
    if (state_ != State::reading) return close();
    timed_out_ = true;
    error_code ignored;
    std::ignore = socket_.cancel(ignored);
  }

  void finish() override {
    // The first time, a request may have left the socket and not yet reached the parser.
    const bool was_warned = std::exchange(is_warned_, true);
    if (was_warned && state_ == State::idle && !has_input()) return close();
    deadline_ = std::min(deadline_, Clock::now() + time_to_finish);
  }

  bool give_way() override {
    if (state_ == State::working || !socket_.is_open()) return false;
    close();
    return true;
  }

 private:
  enum class State : std::uint8_t { idle, reading, working, writing, lingering };

  // A completion handler, which keeps the connection alive.
  struct Step {
    std::shared_ptr<HttpConnection> self;
    void (HttpConnection::*next)();

    void operator()(const error_code& error, std::size_t /*bytes*/) const {
      if (!self->socket_.is_open()) return;
      if (error || self->timed_out_) return self->fail(error);
      (*self.*next)();
    }
  };

  Step then(void (HttpConnection::*next)()) { return {shared_from_this(), next}; }

  void enter(State state) {
    state_ = state;
    std::chrono::seconds allowed(limits_.idle_seconds);
    if (loop_.stopping) allowed = std::min(allowed, time_to_finish);
    deadline_ = Clock::now() + (state == State::lingering ? time_to_linger : allowed);
    loop_.connections.splice(loop_.connections.end(), loop_.connections, place_);
  }

  [[nodiscard]] std::string_view input() const {
    return {static_cast<const char*>(buffer_.data().data()), buffer_.size()};
  }

  void parse_header() {
    // Blank lines before a request are no part of it (RFC 9112, 2.2).
    if (!parser_->got_some()) buffer_.consume(input().find_first_not_of("\r\n"));
    error_code error = http::error::need_more;
    if (buffer_.size() > 0) error = feed_parser();
    if (!error) return admit();
    if (error != http::error::need_more) return fail(error);
    if (state_ == State::idle && parser_->got_some()) enter(State::reading);
    socket_.async_read_some(
        buffer_.prepare(boost::beast::read_size(buffer_, smallest_buffer)),
        [self = shared_from_this()](const error_code& fault, std::size_t bytes) {
          self->buffer_.commit(bytes);
          const bool is_cut = fault == asio::error::eof && self->parser_->got_some();
          self->then (&HttpConnection::parse_header)(is_cut ? http::error::partial_message : fault,
                                                     bytes);
        });
  }

  error_code feed_parser() {
    error_code error;
    const std::size_t taken = parser_->put(buffer_.data(), error);
    buffer_.consume(taken);
    header_bytes_ += taken;
    const bool needs_more = error == http::error::need_more;
    if (header_bytes_ + (needs_more ? buffer_.size() : 0) > limits_.header_bytes) {
      return http::error::header_limit;
    }
    const auto version = error == http::error::bad_version ? find_version(input()) : std::nullopt;
    if (!version || input()[*version] != '1' || input()[*version + 2] <= '1') return error;
    // A later HTTP/1 is read as 1.1 (RFC 9110, 2.5), which the parser does not do by itself.
    static_cast<char*>(buffer_.data().data())[*version + 2] = '1';
    return feed_parser();
  }

  [[nodiscard]] RequestHead head() const {
    const auto& message = parser_->get();
    RequestHead head{.is_http_1_0 = message.version() == 10,
                     .transfer_coding = header(message, http::field::transfer_encoding),
                     .is_chunked = parser_->chunked(),
                     .local_authority = local_authority_};
    for (auto [field, end] = message.equal_range(http::field::host); field != end; ++field) {
      head.hosts.emplace_back(field->value());
    }
    return head;
  }

  void admit() {
    const auto& message = parser_->get();
    call_ = {.request = {.method = std::string(message.method_string()),
                         .target = std::string(message.target()),
                         .origin = header(message, http::field::origin),
                         .authorization = header(message, http::field::authorization).value_or(""),
                         .local_address = local_address_}};
    try {
      const RequestHead checked = head();
      checked.require_clear_framing();
      checked.resolve_target(call_.request);
    } catch (const Refusal& refusal) {
      return refuse_and_close(refusal);
    }
    if (auto refusal = services_.router.admit(call_)) return send(std::move(*refusal));
    if (parser_->content_length().value_or(0) > limits_.body_bytes)
      return fail(http::error::body_limit);
    if (parser_->is_done()) return answer();

    enter(State::reading);
    if (!expects_go_ahead(message)) return read_body();
    asio::async_write(socket_, asio::buffer(go_ahead), then(&HttpConnection::read_body));
  }

  void read_body() { http::async_read(socket_, buffer_, *parser_, then(&HttpConnection::answer)); }

  void answer() {
    call_.request.body = std::move(parser_->get().body());
    if (auto reply = services_.router.answer_at_once(call_)) return send(std::move(*reply));

    enter(State::working);
    // The last reference goes back to the loop, so that the connection ends there.
    services_.run_on(lane(), [this, self = shared_from_this()]() mutable {
      ReplyOrWait outcome = services_.router.answer(call_);
      asio::post(loop_.context, [self = std::move(self), outcome = std::move(outcome)]() mutable {
        std::visit([&](auto& next) { self->go_on(std::move(next)); }, outcome);
      });
    });
  }

  [[nodiscard]] Lane lane() const { return call_.endpoint->route.lane; }

  void go_on(Reply reply) { send(std::move(reply)); }

  void go_on(Wait wait) {
    waiting_ = {shared_from_this(), std::move(wait.answer)};
    services_.preparer.add(std::move(wait.work), [this](const std::exception_ptr& failure) {
      services_.run_on(lane(), [this, failure] { resume(failure); });
    });
  }

  void resume(const std::exception_ptr& failure) {
    Reply reply = services_.router.resume(call_, std::exchange(waiting_.answer, nullptr), failure);
    asio::post(loop_.context,
               [self = std::move(waiting_.self), reply = std::move(reply)]() mutable {
                 self->send(std::move(reply));
               });
  }

  void fail(const error_code& error) {
    const bool was_reading = state_ == State::idle || state_ == State::reading;
    const std::optional<Refusal> refusal = was_reading ? refusal_for(error) : std::nullopt;
    if (!refusal) return close();
    timed_out_ = false;
    refuse_and_close(*refusal);
  }

  void refuse_and_close(const Refusal& refusal) {
    is_broken_ = true;
    send(services_.router.refuse(call_, refusal));
  }

  // Nothing if nobody is there to tell.
  [[nodiscard]] std::optional<Refusal> refusal_for(const error_code& error) const {
    const char* part = parser_->is_header_done() ? "body" : "header";
    if (timed_out_)
      return limits_.refusal(&Limits::idle_seconds, 408, part, "did not come in time");
    if (error == http::error::body_limit) {
      return limits_.refusal(&Limits::body_bytes, 413, "body", "is too large");
    }
    if (error == http::error::header_limit || error == http::error::buffer_overflow) {
      const bool has_line = header_bytes_ > 0 || input().find('\n') < limits_.header_bytes;
      return has_line ? limits_.refusal(&Limits::header_bytes, 431, "header", "is too large")
                      : limits_.refusal(&Limits::header_bytes, 414, "target", "is too long");
    }
    const auto version = error == http::error::bad_version ? find_version(input()) : std::nullopt;
    if (version && input()[*version] != '1') {
      return Refusal(505, "header", "the request is not of HTTP/1", plain_http);
    }
    const bool is_http = error.category() == error_code(http::error::bad_method).category();
    if (!is_http || error == http::error::end_of_stream) return std::nullopt;
    return Refusal(400, part,
                   fmt::format("the request's {} is not valid HTTP: {}", part, error.message()),
                   plain_http);
  }

  void send(Reply reply) {
    // Where a request was not read to its end, the start of the next cannot be found.
    is_broken_ = is_broken_ || !parser_->is_done();
    response_.result(reply.status);
    response_.keep_alive(!is_broken_ && !loop_.stopping && parser_->keep_alive());
    if (response_.keep_alive() && parser_->get().version() == 10) {
      response_.set(http::field::connection, "keep-alive");
    }
    response_.set(http::field::date, date_now());
    response_.set("X-Content-Type-Options", "nosniff");
    for (const auto& [name, value] : reply.headers) response_.set(name, value);
    if (response_.result() != http::status::no_content) {
      response_.set(http::field::content_type, reply.content_type);
      response_.content_length(reply.body.size());
      if (parser_->get().method() != http::verb::head) response_.body() = std::move(reply.body);
    }
    enter(State::writing);
    http::async_write(socket_, response_, then(&HttpConnection::carry_on));
  }

  void carry_on() {
    if (response_.keep_alive() && (!loop_.stopping || has_input())) return read_header();
    if (!is_broken_ && !has_input()) return close();
    error_code ignored;
    std::ignore = socket_.shutdown(Socket::shutdown_send, ignored);
    enter(State::lingering);
    discard_input();
  }

  // To close with input unread would reset the connection, and the client could lose its reply.
  void discard_input() {
    buffer_.clear();
    socket_.async_read_some(buffer_.prepare(smallest_buffer), then(&HttpConnection::discard_input));
  }

  [[nodiscard]] bool has_input() const {
    error_code ignored;
    return buffer_.size() > 0 || socket_.available(ignored) > 0;
  }

  void close() {
    error_code ignored;
    std::ignore = socket_.close(ignored);
  }

  Socket socket_;
  Loop& loop_;
  Services& services_;
  const Limits& limits_;
  std::list<Connection*>::iterator place_;
  std::string local_address_;
  std::string local_authority_;
  std::size_t header_bytes_ = 0;  // that the parser has taken of this request
  boost::beast::flat_buffer buffer_;
  std::optional<http::request_parser<http::string_body>> parser_;
  http::response<http::string_body> response_;
  Call call_;
  struct {
    std::shared_ptr<HttpConnection> self;  // nothing else keeps it alive meanwhile
    std::function<Reply()> answer;
  } waiting_;
  State state_ = State::idle;
  Clock::time_point deadline_;
  bool timed_out_ = false;
  bool is_broken_ = false;
  bool is_warned_ = false;
};

}  // namespace

void serve_connection(Socket socket, Loop& loop, Services& services) {
  std::make_shared<HttpConnection>(std::move(socket), loop, services)->read_header();
}

}  // namespace navkiln::server
